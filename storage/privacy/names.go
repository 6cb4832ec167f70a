package privacy

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// name is an id, an email or a phone number, in the form that normalize gives.
// Anyone with the public SDK key chooses their own, so it can be any word.
type name struct {
	Kind kind
	Text string
}

// kind says under which keys a name means a person.
type kind string

const (
	asCustomer kind = "customer"
	asEmail    kind = "email"
	asPhone    kind = "phone"
	asDevice   kind = "device" // also an install, or an advertising id
	anywhere   kind = "any"    // what a claim becomes, if it stands
)

const (
	longestName = 1024 // bytes
	phoneDigits = 7
)

// A key that ends in a slash is the segment before, in a path.
var keysOf = map[kind]*regexp.Regexp{
	asCustomer: regexp.MustCompile(`(?i)^((dec_|adto_)?referr?er|ref|uid|user|username|customer|` +
		`referee|inviter|sender|recipient|friend|owner|author)$|` +
		`(user|customer|referr?er|referee|inviter|sender|recipient|friend|owner|author|member|profile)[_-]?id$|` +
		`(invited|referred|shared|sent|created)[_-]?by$|^(u|(user|customer|member|profile|friend|invite)s?)/$`),
	asEmail:  regexp.MustCompile(`(?i)mail([_-]?address)?$`),
	asPhone:  regexp.MustCompile(`(?i)(phone([_-]?number)?|^tel|^mobile|^msisdn)$`),
	asDevice: regexp.MustCompile(`(?i)((device|install|android|advertising)[_-]?id|^idf[av]|^gaid)$`),
}

var (
	// Such a key holds one whole id, which may be a longer one.
	idKey = regexp.MustCompile(`(?i)(^referrer|(dec|adto)_referrer|(customer|device|install)_?id)$`)
	// What an app or a visitor fills freely has no fixed shape.
	freeKey = regexp.MustCompile(`^(metadata|link_params|forwarded_query)$`)
	// Where a link sends people. It may be in print, so only a person's key counts here.
	destination = regexp.MustCompile(`^(target|(redirect|fallback|expired)_url|(ios|android)_deep_link_path|routing_rules)$`)

	emailShape = regexp.MustCompile(`^[^@/:?&=]+@[\pL\pN.-]+\.\pL{2,}$`)
	// Letters and digits take turns, as in 7f3a, or make one long run.
	generatedShape = regexp.MustCompile(`(?i)\d[a-z]+\d+[a-z]|[a-z]\d+[a-z]+\d|[a-z\d]{16}|[a-f\d]{8}(-[a-f\d]{4}){3}`)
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

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

// mayBeUnique reports whether a name is an email, a phone number or a generated
// id. Any other could be a word that the account uses, now or later.
func mayBeUnique(text string) bool {
	if isNumber(text) {
		return len(text) >= 9
	}
	return emailShape.MatchString(text) || len(text) >= 8 && generatedShape.MatchString(text) &&
		strings.ContainsFunc(text, unicode.IsLetter) && strings.ContainsFunc(text, unicode.IsDigit)
}

// place is where a value stands.
type place struct {
	key   string
	free  bool
	depth int // of texts within texts
}

func (p place) under(key string) place {
	return place{key, p.free || freeKey.MatchString(key), p.depth}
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
