package reports

import (
	"tapline/storage"
	"tapline/storage/activity"
)

// LinkReferrals counts the signups that a link brought.
type LinkReferrals struct {
	Slug     string `db:"slug"`
	Accepted int64  `db:"accepted"`
	Flagged  int64  `db:"flagged"`
	Rejected int64  `db:"rejected"`
}

// ReferralsOfLinks has an entry for each of the named links that has any.
func (p Period) ReferralsOfLinks(q storage.Querier, slugs []string) (map[string]LinkReferrals, error) {
	of := func(table, index string) string {
		return `SELECT l.slug, r.status, r.fraud_flags FROM named l CROSS JOIN ` + table + ` r INDEXED BY ` + index + `
			ON r.link_seq = l.seq WHERE r.created_at >= ?2 AND r.created_at < ?3`
	}
	found := map[string]LinkReferrals{}
	err := storage.Each(q, func(r LinkReferrals) error {
		found[r.Slug] = r
		return nil
	}, `WITH named AS (SELECT seq, slug FROM links WHERE user_id = ?1 AND slug IN (SELECT value FROM json_each(?4)))
		SELECT slug, sum(status = 'converted') AS accepted, count(fraud_flags) AS flagged, sum(status = 'rejected') AS rejected
		FROM (`+of("referrals", "referrals_of_link")+` UNION ALL `+of("erased_referrals", "erased_referrals_of_link")+`) GROUP BY 1`,
		p.args(storage.List(slugs))...)
	return found, err
}

// Arrival is a session that followed a link's opening of the app, or a first launch that it earned.
type Arrival struct {
	Who     string            `db:"who"`
	At      storage.Time      `db:"at"`
	Screens []activity.Screen `db:"screens,json"`
}

// Arrivals returns the sessions of a link's newest installs and re-opens, up to a limit of each.
func (p Period) Arrivals(q storage.Querier, linkSeq int64, limit int) ([]Arrival, error) {
	return storage.All[Arrival](q, `SELECT i.id AS who, i.created_at AS at, s.screens FROM (
			SELECT id, created_at FROM app_installs INDEXED BY app_installs_of_link
			WHERE matched_link_seq = ?4 AND matched AND created_at >= ?2 AND created_at < ?3 ORDER BY created_at DESC LIMIT ?5) i
		CROSS JOIN app_sessions s INDEXED BY app_sessions_by_install ON s.user_id = ?1 AND s.install_id = i.id
		UNION ALL SELECT * FROM (SELECT coalesce(install_id, device_id, session_id), open_at, screens FROM app_sessions
			WHERE open_link_seq = ?4 AND started_at >= ?2 AND started_at < ?3 ORDER BY started_at DESC LIMIT ?5)`, p.args(linkSeq, limit)...)
}
