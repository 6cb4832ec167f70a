package table

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

var (
	wholeNumber = regexp.MustCompile(`^(\d{1,15}|\d{1,3}(?:[,.'’\pZ]\d{3}){1,4})(?:[.,]00?)?$`)
	rounded     = regexp.MustCompile(`^\d[.,]\d+E\+\d\d$`)
	pointZero   = regexp.MustCompile(`^\d+\.0$`) // as pandas writes whole numbers
	lineBreaks  = regexp.MustCompile(` *[\t\n\v\f\r\x{85}\x{2028}\x{2029}][\s\v]*`)
	notDigits   = regexp.MustCompile(`\D`)
)

// ParseCount reads a whole number, however its digits are grouped. Its error is worded to follow the value.
func ParseCount(cell string) (int64, error) {
	if plain, err := strconv.ParseUint(cell, 10, 49); err == nil { // most are, and the patterns are slow
		return int64(plain), nil
	}
	if scientific, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, "eE") {
		cell = strconv.FormatFloat(scientific, 'f', 0, 64)
	}
	number := wholeNumber.FindStringSubmatch(width.Narrow.String(cell))
	if number == nil {
		return 0, errors.New("is not a whole number")
	}
	return strconv.ParseInt(notDigits.ReplaceAllString(number[1], ""), 10, 64)
}

// IsRounded reports whether a cell is a long number as a spreadsheet shortens it, such as 1.2E+17.
func IsRounded(cell string) bool { return rounded.MatchString(cell) }

// WithoutPointZero returns an id that was saved as a number as it was before.
func WithoutPointZero(cell string) string {
	if pointZero.MatchString(cell) {
		return strings.TrimSuffix(cell, ".0")
	}
	return cell
}

// IsInvisible is also true of the marks that come along with pasted text, such as a zero-width space.
func IsInvisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// OneLine puts a space for each line break or tab.
func OneLine(text string) string {
	if !strings.ContainsAny(text, "\t\n\v\f\r\u0085\u2028\u2029") {
		return text
	}
	return lineBreaks.ReplaceAllString(text, " ")
}
