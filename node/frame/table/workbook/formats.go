package workbook

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// dateMark ends the day number of a date, which tells it from a text or another number.
const dateMark = "\u2063"

var (
	literals    = regexp.MustCompile(`"[^"]*"|\\.|\[[^]]*]|[_*].|(?i:General)`)
	dateParts   = regexp.MustCompile(`(?i)[dy]|mmm`)
	plainNumber = regexp.MustCompile(`^(?:[#0,.Ee+;()\\ -]|_.|\[Red])*$`)
	padded      = regexp.MustCompile(`^00[0 \\-]*$`)
)

// plainFormats has the library mark a date whatever its format, since 03-04-27 hides its order and
// its time. A number loses what only dresses it, as in 1,234.00, and keeps what makes it a code, as in 007.
func plainFormats(file *excelize.File, bareNumbers bool) error {
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return nil
	}
	days := `0.00000000"` + dateMark + `"` // the library takes 150 µs to write a date itself
	style, err := file.NewStyle(&excelize.Style{CustomNumFmt: &days})
	if err != nil {
		return errDamaged
	}
	codes := map[int]string{}
	for _, format := range file.Styles.NumFmts.NumFmt {
		codes[format.NumFmtID] = format.FormatCode
	}
	styles := file.Styles.CellXfs.Xf
	date := styles[style].NumFmtID
	for i := range styles {
		if id := styles[i].NumFmtID; id != nil && isDate(*id, codes[*id]) {
			styles[i].NumFmtID = date
		} else if id == nil || bareNumbers || isPlain(*id, codes[*id]) {
			styles[i].NumFmtID = &noFormat
		}
	}
	return nil
}

// The library leaves a value as it is if it does not know the format, which is also fastest.
var noFormat = -1

// The ids without a code are those of ECMA-376, 18.8.30.
func isDate(id int, code string) bool {
	if code != "" {
		return dateParts.MatchString(literals.ReplaceAllString(code, ""))
	}
	return id >= 14 && id <= 17 || id == 22 || id >= 27 && id <= 31 || id == 36 || id >= 50 && id <= 58
}

func isPlain(id int, code string) bool {
	if code != "" {
		return strings.EqualFold(code, "General") || code == "@" || plainNumber.MatchString(code) && !padded.MatchString(code)
	}
	return id <= 4 || id == 11 || id >= 37 && id <= 41 || id == 43 || id == 48 || id == 49
}

func (b *Book) plainDate(text string) string {
	number, isDate := strings.CutSuffix(text, dateMark)
	if !isDate {
		return text
	}
	days, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return number
	}
	properties := b.file.WorkBook.WorkbookPr
	date, err := excelize.ExcelDateToTime(days, properties != nil && properties.Date1904)
	if err != nil {
		return number
	}
	return strings.TrimSuffix(date.Round(time.Second).Format(time.DateTime), " 00:00:00")
}
