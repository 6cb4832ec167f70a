package costfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/storage/money"
)

const totalWord = `(?:sub|grand )?total[es]?|sum|summe|gesamt(?:summe|ergebnis)?|insgesamt|totaal|итого|всего|合計|総計|合计|总计|總計|합계|총계|전체`

var (
	// A campaign can be named Total War, so only these forms are labels.
	totalLabel = regexp.MustCompile(`(?i)^(?:(?:` + totalWord + `)(?: ?[:：]| general| geral| général)?|` +
		`(?:` + totalWord + `)(?: of| de| von| di|:)? \d+ \pL+|全\d+件.*|总计\d+.*)$`)
	countLabel = regexp.MustCompile(`(?i)^(?:` + totalWord + `) \d+ \pL+$`)
	// Google's stand in the first column.
	googlesLabel = regexp.MustCompile(`(?i)^(?:` + totalWord + `)\pZ?[:：]`)
)

// isTotal is true of a row with such a label and no id, and of one that names nothing and no day.
func (f *File) isTotal(r table.Record) bool {
	if id := f.cell(r, campaignID); !isNothing(id) && !totalLabel.MatchString(id) && !googlesLabel.MatchString(id) {
		return false
	}
	// A row with a day can be a campaign's, such as Total 2026 launch, though the name reads as a count of results.
	if strings.ContainsAny(f.cell(r, date), "0123456789") && isLabel(f.cell(r, campaign), countLabel) {
		return false
	}
	first := r.Cells[max(0, slices.IndexFunc(r.Cells, func(cell string) bool { return !isNothing(cell) }))]
	if isLabel(first, googlesLabel) || isLabel(first, totalLabel) || isLabel(f.cell(r, campaign), totalLabel) {
		return true
	}
	naming := []field{campaign, campaignID, adgroup, creative, date, week, month}
	return slices.ContainsFunc(naming, f.has) && !slices.ContainsFunc(naming, func(named field) bool { return !isNothing(f.cell(r, named)) })
}

func isLabel(cell string, pattern *regexp.Regexp) bool {
	return len(cell) < 200 && pattern.MatchString(cell)
}

// checkTotals compares the rows' sum with what the file itself says. Its totals may overlap, or be those of files that were joined.
func checkTotals(sum money.Amount, rows int, totals []money.Amount) (note string, err error) {
	var joined money.Amount
	for _, total := range totals {
		joined = joined.Plus(total)
	}
	isSum := func(total money.Amount) bool { return isRoundedSum(total, sum, rows) }
	if len(totals) == 0 || isSum(joined) || slices.ContainsFunc(totals, isSum) {
		return "", nil
	}
	largest := slices.Max(totals)
	if rows == 0 {
		return "", refusal.Invalid("The file has a total of %s, and no row that names a campaign. Export it by campaign", largest)
	} else if largest > 0 && (isSum(2*largest) || isSum(3*largest)) {
		return "", refusal.Invalid("The rows add up to %s, and the file's own total is %s, so some rows are subtotals. "+
			"Export the plain rows, and not a pivot table", sum, largest)
	}
	return fmt.Sprintf("The rows add up to %s, and the file's own total is %s. Only the rows count.", sum, largest), nil
}

// isRoundedSum allows for each row having been rounded by itself, to cents or to whole units.
func isRoundedSum(total, sum money.Amount, rows int) bool {
	slack := money.Amount(rows+1) * money.Unit / 200
	if rows > 0 && sum%money.Unit == 0 && total%money.Unit == 0 {
		slack *= 100
	}
	return max(sum-total, total-sum) <= slack
}
