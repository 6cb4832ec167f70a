package reports

import (
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/money"
)

// OtherCodes stands for the made-up codes past the first few. It has a count, and no amount.
const OtherCodes = "(other)"

// Anyone with an app's public key can make codes up.
const mostMadeUpCodes = 20

// lackingSum adds up amounts that have no rate, within a bound on memory.
type lackingSum struct {
	groups     Lacking
	edges      []storage.Time
	madeUp     []string
	valueBytes int
}

func (sum *lackingSum) addRows(q storage.Querier, rows scan, source Source, shift int64) error {
	if rows.from >= rows.to || !source.has(rows.dimensions()) {
		return nil
	}
	keys, _ := rows.keys(&source)
	for i, key := range keys {
		keys[i] = withWindow(key, rows.reengagementHours)
	}
	from, args := rows.rows(&source)
	return sum.addGroups(q, keys, shift, withWindow(from, rows.reengagementHours), args...)
}

// addGroups adds up the rows r of withoutRate, by currency and the keys of a scan.
func (sum *lackingSum) addGroups(q storage.Querier, keys []string, shift int64, from string, args ...any) error {
	type codeGroup struct {
		Code       string `db:"code"`
		Count      int64  `db:"count"`
		Period     int64  `db:"period"`
		First      string `db:"first"`
		Second     string `db:"second"`
		Millionths int64  `db:"revenue"`
		Units      int64  `db:"revenue_units"`
	}
	columns := slices.Concat([]string{"r.code"}, keys, []string{"count(*) AS count", Revenue.sumSQL("r.net")})
	groups := []string{"1", "2", "3", "4"}[:1+len(keys)]
	return storage.Each(q, func(g codeGroup) error {
		amounts := money.Unconverted{Currency: g.Code, Amount: money.FromParts(g.Units, g.Millionths), Count: g.Count}
		return sum.add(Key{bucketOf(sum.edges, g.Period+shift), [2]string{g.First, g.Second}}, amounts)
	}, "SELECT "+strings.Join(columns, ", ")+from+" GROUP BY "+strings.Join(groups, ", "), args...)
}

func (sum *lackingSum) add(key Key, amounts money.Unconverted) error {
	switch {
	case money.IsCurrency(amounts.Currency) || slices.Contains(sum.madeUp, amounts.Currency):
	case len(sum.madeUp) < mostMadeUpCodes:
		sum.madeUp = append(sum.madeUp, amounts.Currency)
	default:
		amounts.Currency, amounts.Amount = OtherCodes, 0
	}
	before := len(sum.groups[key])
	sum.groups[key] = money.AddUnconverted(sum.groups[key], amounts)
	if len(sum.groups[key]) > before {
		const entryBytes = 128
		sum.valueBytes += entryBytes + len(key.Values[0]) + len(key.Values[1])
	}
	if sum.valueBytes > maxValueBytes {
		return ErrTooManyGroups
	}
	return nil
}
