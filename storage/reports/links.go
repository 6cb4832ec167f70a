package reports

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
)

// LinkCounts are a link's figures that only raw rows hold.
type LinkCounts struct {
	Slug              string `db:"slug" json:"-"`
	Flagged           int64  `db:"flagged" json:"flagged"`
	WebEvents         int64  `db:"web_events" json:"web_events"`
	Referrals         int64  `db:"referrals" json:"referrals"`
	FlaggedReferrals  int64  `db:"flagged_referrals" json:"flagged_referrals"`
	RejectedReferrals int64  `db:"rejected_referrals" json:"rejected_referrals"`
}

// CountsOfLinks has a row for each of an account's links that is named.
func CountsOfLinks(q storage.Querier, accountID int64, slugs []string) ([]LinkCounts, error) {
	referrals := func(condition string) string {
		where := ` WHERE link_seq = l.seq AND ` + condition
		return `(SELECT count(*) FROM referrals` + where + `) + (SELECT count(*) FROM erased_referrals` + where + `)`
	}
	flagged := ` WHERE user_id = ?1 AND ` + installs.FlaggedSQL("")
	const web = ` WHERE source = 'web' AND matched_link_seq = l.seq`
	return storage.All[LinkCounts](q, `WITH flagged AS MATERIALIZED (SELECT matched_link_seq AS seq, count(*) AS count FROM (
				SELECT matched_link_seq FROM app_installs INDEXED BY app_installs_flagged`+flagged+`
				UNION ALL SELECT matched_link_seq FROM erased_installs`+flagged+`) GROUP BY 1)
		SELECT slug, (SELECT count FROM flagged WHERE seq = l.seq) AS flagged,
			(SELECT count(*) FROM events`+web+`) + (SELECT coalesce(sum(times), 0) FROM erased_events`+web+`) AS web_events,
			`+referrals(`status = 'converted'`)+` AS referrals, `+referrals(`fraud_flags IS NOT NULL`)+` AS flagged_referrals,
			`+referrals(`status = 'rejected'`)+` AS rejected_referrals
		FROM links l WHERE user_id = ?1 AND slug IN (SELECT value FROM json_each(?2))`, accountID, storage.List(slugs))
}

// Arrival is a session that followed a link's opening of the app, or a first launch that it earned.
type Arrival struct {
	Who     string            `db:"who"`
	At      storage.Time      `db:"at"`
	Screens []activity.Screen `db:"screens,json"`
}

// Arrivals returns the sessions of a link's newest installs and re-opens, up to a limit of each.
func Arrivals(q storage.Querier, accountID, linkSeq int64, limit int) ([]Arrival, error) {
	return storage.All[Arrival](q, `SELECT i.id AS who, i.created_at AS at, s.screens FROM (
			SELECT id, created_at FROM app_installs WHERE matched_link_seq = ?2 AND matched ORDER BY created_at DESC LIMIT ?3) i
		CROSS JOIN app_sessions s INDEXED BY app_sessions_by_install ON s.user_id = ?1 AND s.install_id = i.id
		UNION ALL SELECT * FROM (SELECT coalesce(install_id, device_id, session_id), open_at, screens FROM app_sessions
			WHERE open_link_seq = ?2 ORDER BY started_at DESC LIMIT ?3)`, accountID, linkSeq, limit)
}
