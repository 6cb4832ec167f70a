package costfile

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"

	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/exports/spreadsheet"
)

// MaxNameLength is the characters of a name that are kept, as of an install's campaign.
const MaxNameLength = 255

// Name returns a campaign's, an ad group's or a creative's as it is stored: on one line, and empty for a placeholder.
func Name(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		} else if unicode.IsSpace(r) { // such as one that does not break
			return ' '
		}
		return r
	}, table.OneLine(text))
	if text = strings.TrimFunc(text, table.IsInvisible); isNothing(text) {
		return ""
	}
	return storage.Cut(norm.NFC.String(text), MaxNameLength)
}

func nameIn(cell string) string { return Name(spreadsheet.Unguard(cell)) }

// A spreadsheet keeps this many digits of a number, and Meta's ids are longer.
const spreadsheetDigits = 15

// idIn returns "" for an id that a spreadsheet has damaged.
func idIn(cell string) (id string, isDamaged bool) {
	id = table.WithoutPointZero(strings.TrimPrefix(nameIn(cell), "'"))
	if table.IsRounded(strings.ToUpper(id)) || len(id) > spreadsheetDigits+1 && strings.Trim(id[spreadsheetDigits:], "0") == "" {
		return "", true
	}
	return id, false
}

var countryCodes = sync.OnceValue(func() map[string]string {
	codes := map[string]string{"chinamainland": "CN", "hongkong": "HK", "macao": "MO", "turkey": "TR", "türkiye": "TR", "czechrepublic": "CZ"}
	for first := 'A'; first <= 'Z'; first++ {
		for second := 'A'; second <= 'Z'; second++ {
			region, err := language.ParseRegion(string([]rune{first, second}))
			if err != nil || !region.IsCountry() {
				continue
			}
			code := region.Canonicalize().String()
			codes[lettersOf(region.String())] = code
			if name := display.English.Regions().Name(region); name != "" && code == region.String() {
				codes[lettersOf(name)], codes[lettersOf(region.ISO3())] = code, code
			}
		}
	}
	return codes
})

// Country returns the two-letter code of a country that is given by a code or its English name, or "".
func Country(text string) string { return countryCodes()[lettersOf(text)] }
