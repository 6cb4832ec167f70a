// Package devices reads the models and system versions that browsers and SDKs
// state, each in its own way, so that a tap's and an install's can be compared.
package devices

import (
	"strings"

	"tapline/storage/installs"
)

// Model is a kind of phone or tablet. The zero value is an unknown one.
type Model struct {
	Key  string // in lower case, and the same however the model was written
	Name string // Apple's, if it is listed
	form form
}

// form is how a model was written, which decides what another Key proves.
type form uint8

const (
	otherMaker form = iota
	listedCode      // iPhone16,1
	listedName      // iPhone 15 Pro
	newCode         // of a device that came after the list
	vagueName       // not listed, or that of a whole line
)

// These say that the model is not known. Chrome calls every Android device K.
var noModel = map[string]bool{
	"": true, "k": true, "android": true, "mobile": true, "phone": true, "tablet": true, "generic": true, "null": true,
	"unknown": true, "unknown device": true, "apple": true, "ios": true, "ios device": true, "arm64": true, "x86_64": true,
	"iphone": true, "ipad": true, "ipad mini": true, "ipad pro": true, "ipod": true, "ipod touch": true,
}

// Some browsers and SDKs put one of these before a model.
var makers = map[string]bool{
	"apple": true, "asus": true, "google": true, "honor": true, "huawei": true, "infinix": true, "lge": true,
	"motorola": true, "oneplus": true, "oppo": true, "realme": true, "samsung": true, "sony": true, "tecno": true,
	"vivo": true, "xiaomi": true,
}

// ReadModel reads a model's code or name. For one in lower case, as taps and
// installs store it, it allocates nothing unless there is an underscore.
func ReadModel[T ~string](stated T) Model {
	if listed, ok := apple[string(stated)]; ok { // as nearly every iPhone is stored
		return listed
	}
	text := strings.ToLower(strings.Trim(string(stated), `" `))
	text, _, _ = strings.Cut(text, " build/")
	text = withoutMaker(text)
	switch {
	case noModel[text]:
		return Model{}
	case strings.HasPrefix(text, "iphone") || strings.HasPrefix(text, "ipad") || strings.HasPrefix(text, "ipod"):
		return readApple(text)
	case strings.HasPrefix(text, "sm-") || strings.HasSuffix(text, "/ds"):
		text, _, _ = strings.Cut(text, "/") // dual SIM, or the firmware
	}
	return Model{Key: strings.ReplaceAll(text, "_", " ")}
}

// withoutMaker keeps the maker before a number: Honor 90 is no other maker's 90.
func withoutMaker(text string) string {
	for {
		end := strings.IndexAny(text, " -_")
		if end < 0 || !makers[text[:end]] || strings.Trim(text[end+1:], "0123456789 ") == "" {
			return text
		}
		text = text[end+1:]
	}
}

// Compare says whether two reports can be of one device. It is Missing if that cannot be told.
func (m Model) Compare(other Model) installs.Comparison {
	switch {
	case m.Key == "" || other.Key == "":
		return installs.Missing
	case m.Key == other.Key:
		return installs.Agree
	case m.mightBe(other) || other.mightBe(m):
		return installs.Missing
	}
	return installs.Differ
}

func (m Model) mightBe(other Model) bool {
	switch m.form {
	case vagueName:
		return other.form != otherMaker
	case newCode:
		return other.form == listedName
	case otherMaker: // behind a maker that is not listed
		maker, ok := strings.CutSuffix(m.Key, other.Key)
		return ok && strings.HasSuffix(maker, " ")
	}
	return false
}
