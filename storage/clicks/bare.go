package clicks

import (
	"strings"

	"tapline/storage"
)

// A click's lang and referrer say as little about a person as its country, and
// so outlast an erasure and are rolled up. That holds only while they are bare.

const maxHost = 300 // bytes

// IsBare reports whether a column could hold a value.
func IsBare(column string, value storage.Text) bool {
	switch column {
	case "lang":
		return BareLang(value) == value
	case "referrer":
		return BareReferrer(value) == value
	}
	return true
}

// Wording is the columns of a click that must be bare, which an import once stored as they came.
type Wording struct {
	Seq      int64        `db:"seq"`
	At       int64        `db:"clicked_at"`
	Lang     storage.Text `db:"lang"`
	Referrer storage.Text `db:"referrer"`
}

// WordingsAfter returns those of an account's next clicks, by time and then by seq.
func WordingsAfter(q storage.Querier, accountID, at, seq int64, limit int) ([]Wording, error) {
	return storage.All[Wording](q, `SELECT seq, clicked_at, lang, referrer FROM clicks
		WHERE user_id = ? AND (clicked_at, seq) > (?, ?) ORDER BY clicked_at, seq LIMIT ?`, accountID, at, seq, limit)
}

// MakeBare stores the bare values, if they differ.
func (w Wording) MakeBare(tx *storage.Tx) (changed bool, err error) {
	bare := Wording{w.Seq, w.At, BareLang(w.Lang), BareReferrer(w.Referrer)}
	if bare == w {
		return false, nil
	}
	return true, storage.Save(tx, "clicks", w, bare)
}

// BareLang returns the primary tag of the first entry of an Accept-Language
// header or a locale, in lower case: "pt" for "pt_BR". Anything else gives nothing.
func BareLang(text storage.Text) storage.Text {
	tag := string(text)
	if end := strings.IndexAny(tag, "-_,;"); end >= 0 {
		tag = tag[:end]
	}
	tag = strings.ToLower(strings.TrimSpace(tag))
	if len(tag) < 2 || len(tag) > 3 || strings.ContainsFunc(tag, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	return storage.Text(tag)
}

// BareReferrer returns the origin of an address, with no user, path or query,
// or its host if it has no scheme. Anything else gives nothing.
func BareReferrer(address storage.Text) storage.Text {
	var scheme string
	// The last is how Chrome names an app.
	for _, known := range []string{"https://", "http://", "android-app://"} {
		if strings.HasPrefix(string(address), known) {
			scheme = known
		}
	}
	rest := string(address[len(scheme):])
	authority := rest
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		authority = rest[:end]
	}
	host := strings.ToLower(authority[strings.LastIndexByte(authority, '@')+1:])
	switch {
	case host == "" || len(host) > maxHost || strings.ContainsAny(host, " %&=;,"):
		return ""
	case scheme == "" && (!strings.Contains(host, ".") || strings.ContainsAny(authority, "@:")):
		return ""
	case host == rest: // nearly every tap, which should not allocate
		return address
	}
	return storage.Text(scheme + host)
}
