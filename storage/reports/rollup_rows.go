package reports

import (
	"strings"

	"tapline/storage"
)

const linkRowKey = `user_id = ? AND link_seq = ? AND day = ? AND platform = ?`

var totalsColumns = strings.Join(strings.Fields(metricColumns), ", ")

// linkDaily is read only for the days that day_totals lacks.
var linkDaily = define(Source{
	table: "link_daily", time: "day", metrics: storedMetrics(RolledUp, inAccountCurrency),
	dimensions: map[Dimension]string{Link: "r.link_seq", Tag: "r.link_seq", Device: "r.platform"},
})

func storedMetrics(metrics []Metric, readMoney func(column string) string) map[Metric]string {
	columns := map[Metric]string{}
	for _, m := range metrics {
		if columns[m] = "r." + string(m); m.isMoney() {
			columns[m] = readMoney(columns[m])
		}
	}
	return columns
}

type linkKey struct {
	AccountID int64  `db:"user_id"`
	LinkSeq   int64  `db:"link_seq"`
	Day       Day    `db:"day"`
	Platform  string `db:"platform"`
}

type linkRow struct {
	linkKey
	Slug string `db:"slug"`
	Totals
}

func (r linkRow) key() []any { return []any{r.AccountID, r.LinkSeq, r.Day, r.Platform} }

func (r linkRow) remove(tx *storage.Tx) error {
	_, err := tx.Exec(`DELETE FROM link_daily WHERE `+linkRowKey, r.key()...)
	return err
}

// addLinkRows gives each row the slug of its link, if that still exists.
func addLinkRows(tx *storage.Tx, rows ...linkRow) (err error) {
	for i := range rows {
		if rows[i].Slug, err = storage.One[string](tx, `SELECT coalesce((SELECT slug FROM links WHERE seq = ?), '')`, rows[i].LinkSeq); err != nil {
			return err
		}
	}
	return storage.InsertAll(tx, "link_daily", rows)
}

// addToStored adds the row to a frozen day's, or with a sign of -1 takes it away.
func (r linkRow) addToStored(tx *storage.Tx, sign int64) error {
	if r.Totals == (Totals{}) {
		return nil
	}
	if err := r.toStoredCurrency(tx); err != nil {
		return err
	}
	stored, err := storage.Optional(storage.One[Totals](tx, `SELECT `+totalsColumns+` FROM link_daily WHERE `+linkRowKey, r.key()...))
	if err != nil {
		return err
	}
	sum := linkRow{linkKey: r.linkKey}
	if stored != nil {
		sum.Totals = *stored
	}
	sum.add(r.Totals, sign)
	if err := sum.remove(tx); err != nil || sum.Totals == (Totals{}) {
		return err
	}
	return addLinkRows(tx, sum)
}
