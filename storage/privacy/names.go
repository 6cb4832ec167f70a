package privacy

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A name is an id, an email or a phone number, in the form that normalize gives.
// How unlikely it is to be something else decides where it counts as a mention.

const (
	longestName = 1024 // bytes
	phoneDigits = 7
)

var (
	// Under such a key even 42 is a person.
	personKey = regexp.MustCompile(`(?i)(user|customer|referr?er|inviter|sender|phone|(^|_)(uid|ref|by)|` +
		`(user|customer|referr?er|referee|inviter?|member|friend|sender|profile|device|install)[_-]?id)$`)
	// Such a key holds one whole id, which may be a longer one.
	idKey = regexp.MustCompile(`(?i)(^referrer|dec_referrer|(customer|device|install)_?id)$`)
	// What an app or a visitor fills freely, with all that is inside it.
	freeKey = regexp.MustCompile(`(?i)^(metadata|(link|click)_params|forwarded_query|(launch|install|meta)_referrer|utm_(term|content)|` +
		`deep_link|external_?id|response_excerpt)$`)
	// A customer called "facebook" must not take that source from every tap.
	campaignKey = regexp.MustCompile(`(?i)^(utm_(source|medium|campaign)|(dec_)?campaign)$`)
)

func normalize(text string) string {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "@") { // a plus that was not escaped has become a space
		return strings.ReplaceAll(strings.ToLower(text), " ", "+")
	}
	if strings.Trim(text, "0123456789+-() ") != "" {
		return text
	}
	digits := strings.Map(func(r rune) rune {
		if r < '0' {
			return -1
		}
		return r
	}, text)
	if len(digits) < phoneDigits {
		return text
	}
	return strings.TrimLeft(digits, "0")
}

// isDistinctive reports whether a name can hardly be a word or a quantity.
func isDistinctive(name string) bool {
	letters, digits := strings.ContainsFunc(name, unicode.IsLetter), strings.ContainsFunc(name, unicode.IsDigit)
	return strings.Contains(name, "@") || len(name) >= 12 || digits && (len(name) >= 9 || letters && len(name) >= 8)
}

// place is where a value stands.
type place struct {
	key   string
	free  bool
	depth int // of texts within texts
}

func (p place) under(key string) place {
	return place{key, freeKey.MatchString(key) || p.free && !campaignKey.MatchString(key), p.depth}
}

// admits reports whether a name means a person here.
func (p place) admits(name string) bool {
	return isDistinctive(name) || personKey.MatchString(p.key) || p.free && len(name) >= 4 && strings.ContainsFunc(name, unicode.IsLetter)
}

// fold keeps the letters and digits that no escape, case or spacing can hide,
// so a text can mention a name only if its fold holds the name's.
func fold(into []byte, text string) []byte {
	for i := 0; i < len(text); i++ {
		b := text[i]
		if b == '\\' && strings.HasPrefix(text[i+1:], "u") {
			b, i = unescape(text, i+1, 4)
		}
		for at := -1; b == '%' && at != i; {
			at = i
			b, i = unescape(text, i, 2)
		}
		if lower := b | 0x20; 'a' <= lower && lower <= 'z' {
			into = append(into, lower)
		} else if '0' <= b && b <= '9' {
			into = append(into, b)
		}
	}
	return into
}

// unescape reads the hex digits after a position. It gives 0 for anything but ASCII.
func unescape(text string, after, digits int) (b byte, last int) {
	if after+digits >= len(text) {
		return 0, after
	}
	code, err := strconv.ParseUint(text[after+1:after+1+digits], 16, 16)
	if err != nil {
		return 0, after
	} else if code > unicode.MaxASCII {
		code = 0
	}
	return byte(code), after + digits
}
