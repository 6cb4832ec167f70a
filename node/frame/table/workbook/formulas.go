package workbook

import (
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

const operand = `"(?:[^"]|"")*"|\$?[A-Z]{1,3}\d*`

var (
	linkCall = regexp.MustCompile(`^\s*(?i:HYPERLINK)\(\s*((?:` + operand + `)(?:\s*&\s*(?:` + operand + `))*)\s*[,)]`)
	operands = regexp.MustCompile(operand)
)

// relative takes the row's number off the references to a formula's own row, so that it holds for any row.
func relative(formula, place string) string {
	_, row, _ := excelize.SplitCellName(place) // no reference has the row 0
	return operands.ReplaceAllStringFunc(formula, func(text string) string {
		if column, referred, err := excelize.SplitCellName(text); err == nil && referred == row {
			return column
		}
		return text
	})
}

// linkOf works out the address of a relative HYPERLINK formula that joins texts and cells of its
// row, as HYPERLINK("https://shop.example/" & A2, "Open") does. For any other it returns "".
func linkOf(formula string, cells []Cell) string {
	call := linkCall.FindStringSubmatch(formula)
	if call == nil {
		return ""
	}
	var link strings.Builder
	for _, part := range operands.FindAllString(call[1], -1) {
		if part[0] == '"' {
			link.WriteString(strings.ReplaceAll(part[1:len(part)-1], `""`, `"`))
			continue
		}
		column, err := excelize.ColumnNameToNumber(strings.TrimPrefix(part, "$"))
		if err != nil || column > len(cells) || cells[column-1].Uncomputed || link.Len() > maxTagBytes {
			return ""
		}
		link.WriteString(cells[column-1].Text)
	}
	return link.String()
}
