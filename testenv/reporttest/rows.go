package reporttest

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"tapline/storage/money"
	"tapline/testenv/nodetest"
)

// RawRow is a row's columns as text, with "" for NULL.
type RawRow map[string]string

// RawRows returns every row of a table.
func (o Orchard) RawRows(table string) (rows []RawRow) {
	o.Settle()
	var pairs []string
	for _, column := range nodetest.Rows[string](o.Node, `SELECT name FROM pragma_table_info(?)`, table) {
		pairs = append(pairs, fmt.Sprintf(`'%s', iif(typeof(%[1]s) = 'blob', hex(%[1]s), %[1]s || '')`, column))
	}
	for _, text := range nodetest.Rows[string](o.Node, `SELECT json_object(`+strings.Join(pairs, ", ")+`) FROM `+table) {
		var row RawRow
		o.Check(json.Unmarshal([]byte(text), &row))
		rows = append(rows, row)
	}
	return rows
}

// Number reads a column as an integer.
func (r RawRow) Number(column string) int64 {
	number, _ := strconv.ParseInt(r[column], 10, 64) // NULL is 0
	return number
}

// TheApp stands for the id of the orchard's app.
const TheApp = "the app"

// FigureKey is a cell of a report. Its date is "" in one that is not by day.
type FigureKey struct{ Date, Value, Metric string }

// FiguresBy returns every metric by a dimension as the API reports it, but for zeros. More are parameters, as name=value.
func (o Orchard) FiguresBy(dimension string, byDay bool, zone *time.Location, more ...string) map[FigureKey]money.Amount {
	metrics := []string{"clicks", "installs", "reinstalls", "opens", "leads", "revenue", "ltv"}
	query := url.Values{"interval": {"7d"}, "limit": {"1000"}, "tz": {zone.String()}, "event": metrics, "group_by": {dimension}}
	if byDay {
		query.Add("group_by", "timeseries")
	}
	var report struct{ Data []map[string]json.RawMessage }
	o.Get(strings.Join(append(more, query.Encode()), "&")).Decode(&report)
	found, app := map[FigureKey]money.Amount{}, nodetest.Rows[string](o.Node, `SELECT id FROM apps WHERE user_id = ?`, o.ID)[0]
	for _, row := range report.Data {
		// An id would differ from node to node.
		text := func(column string) string {
			return strings.ReplaceAll(strings.Trim(string(row[column]), `"`), app, TheApp)
		}
		for _, metric := range metrics {
			if text(metric) != "null" && text(metric) != "0" {
				var amount money.Amount
				o.Check(json.Unmarshal(row[metric], &amount))
				found[FigureKey{text("time"), text(dimension), metric}] += amount
			}
		}
	}
	return found
}
