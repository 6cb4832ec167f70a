package reports

import (
	"strconv"

	"tapline/storage"
)

const linkRowKey = `user_id = ? AND link_seq = ? AND day = ? AND platform = ?`

var linkDailyDimensions = []Dimension{Link, Device}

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

type breakdownRow struct {
	AccountID int64     `db:"user_id"`
	Dimension Dimension `db:"dimension"`
	StartsAt  int64     `db:"starts_at"`
	Value     string    `db:"value"`
	Totals
}

func (r breakdownRow) remove(tx *storage.Tx) error {
	_, err := tx.Exec(`DELETE FROM breakdowns WHERE user_id = ? AND dimension = ? AND starts_at = ? AND value = ?`,
		r.AccountID, r.Dimension, r.StartsAt, r.Value)
	return err
}

func (s RollupState) scan(from, to int64) scan {
	return scan{accountID: s.AccountID, reengagementHours: s.ReengagementHours, from: from, to: to, metrics: RolledUp}
}

// linkRows names the links of totals that are grouped by day, link and device.
func linkRows(q storage.Querier, accountID int64, groups []group) ([]linkRow, error) {
	seqs := make([]string, len(groups))
	for i, g := range groups {
		seqs[i] = g.First
	}
	slugs, err := slugsOf(q, seqs)
	rows := make([]linkRow, len(groups))
	for i, g := range groups {
		seq, _ := strconv.ParseInt(g.First, 10, 64) // SQLite wrote it from an integer
		rows[i] = linkRow{linkKey{accountID, seq, Day(g.Period), g.Second}, slugs[g.First], g.Totals}
	}
	return rows, err
}

// countLinks returns what a few raw rows add to link_daily.
func countLinks(q storage.Querier, rows scan, source *Source) ([]linkRow, error) {
	rows.period, rows.groupBy = oneDay, linkDailyDimensions
	var groups []group
	if err := rows.run(q, func(g group) error {
		if g.Totals != (Totals{}) {
			groups = append(groups, g)
		}
		return nil
	}, source); err != nil {
		return nil, err
	}
	return linkRows(q, rows.accountID, groups)
}

// slugsOf maps each seq, as text, to the slug of its link if that still exists.
func slugsOf(q storage.Querier, seqs []string) (map[string]string, error) {
	slugs := map[string]string{}
	err := storage.Each(q, func(g group) error { slugs[g.First] = g.Second; return nil },
		`SELECT CAST(seq AS TEXT) AS first, slug AS second FROM links WHERE seq IN (SELECT CAST(value AS INTEGER) FROM json_each(?))`,
		storage.List(seqs))
	return slugs, err
}
