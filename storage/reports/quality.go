package reports

import (
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// Confidences counts one platform's installs, of every kind, by how sure the match was.
type Confidences struct {
	Platform    string `db:"platform" json:"platform"`
	Installs    int64  `db:"installs" json:"installs"`
	Credited    int64  `db:"credited" json:"credited"`
	Guaranteed  int64  `db:"guaranteed" json:"guaranteed"`
	High        int64  `db:"high" json:"high"`
	Medium      int64  `db:"medium" json:"medium"`
	Low         int64  `db:"low" json:"low"`
	NoCandidate int64  `db:"no_candidate" json:"no_candidate"`
	Updates     int64  `db:"updates" json:"updates"`
	// Shadowed are the proven matches that the fingerprint also tried.
	Shadowed     int64 `db:"shadowed" json:"shadowed"`
	ShadowAgreed int64 `db:"shadow_agreed" json:"shadow_agreed"`
}

// Confidences has a row for each platform with an install.
func (p Period) Confidences(q storage.Querier) ([]Confidences, error) {
	return storage.All[Confidences](q, `SELECT `+installPlatform+` AS platform, count(*) AS installs, sum(matched) AS credited,
			sum(match_confidence IS 'guaranteed') AS guaranteed, sum(match_confidence IS 'high') AS high,
			sum(match_confidence IS 'medium') AS medium, sum(match_confidence IS 'low') AS low,
			sum(match_confidence IS NULL) AS no_candidate,
			sum(`+installs.UpdateSQL("")+`) AS updates,
			count(fp_shadow_agree) AS shadowed, sum(fp_shadow_agree) AS shadow_agreed
		FROM `+allInstalls("os, matched, match_confidence, fp_shadow_agree")+` WHERE`+inPeriod+`GROUP BY 1 ORDER BY 2 DESC, 1`, p.args()...)
}

// ReferrerStatuses counts Android installs by how the read of the store referrer went.
func (p Period) ReferrerStatuses(q storage.Querier) ([]Share, error) {
	return p.installsBy(q, allInstalls("os, referrer_status"), `coalesce(referrer_status, 'not_reported')`,
		installPlatform+` = '`+clicks.Android+`'`, -1)
}

// Agreement is how one signal compared, where the tap was proven.
type Agreement struct {
	Signal   string `db:"signal" json:"signal"`
	Agree    int64  `db:"agree" json:"agree"`
	Mismatch int64  `db:"mismatch" json:"mismatch"`
	Missing  int64  `db:"missing" json:"missing"`
}

// Agreements has a row for each signal that the fingerprint compared. A verdict leaves out most of
// those that it could not, but never the model, so the commonest signal gives the number of verdicts.
func (p Period) Agreements(q storage.Querier) ([]Agreement, error) {
	return storage.All[Agreement](q, `SELECT s.key AS signal, sum(s.value ->> 'result' = 'agree') AS agree,
			sum(s.value ->> 'result' = 'mismatch') AS mismatch,
			max(count(*)) OVER () - sum(s.value ->> 'result' != 'missing') AS missing
		FROM `+allInstalls("match_confidence, match_details")+` CROSS JOIN json_each(match_details, '$.signal_check.signals') s
		WHERE`+inPeriod+`AND match_confidence = 'guaranteed' GROUP BY 1 ORDER BY 1`, p.args()...)
}

// Delays returns the milliseconds from tap to first launch of the newest credited installs, shortest first.
func (p Period) Delays(q storage.Querier, limit int) ([]int64, error) {
	return storage.All[int64](q, `SELECT * FROM (SELECT coalesce(i.delay, max(0, i.created_at - c.clicked_at)) AS delay FROM (
				SELECT created_at, matched_click_id, NULL AS delay FROM app_installs WHERE`+inPeriod+`AND matched
				UNION ALL SELECT created_at, NULL, delay FROM erased_installs WHERE`+inPeriod+`AND matched
				ORDER BY created_at DESC LIMIT ?4) i
			LEFT JOIN clicks c INDEXED BY clicks_by_id ON c.id = i.matched_click_id AND c.user_id = ?1)
		WHERE delay IS NOT NULL ORDER BY 1`, p.args(limit)...)
}

// Rejection is the calls to one route that were refused for one reason.
type Rejection struct {
	Route    string       `db:"route" json:"route"`
	Status   int64        `db:"status" json:"status"`
	Message  string       `db:"message" json:"message"`
	Count    int64        `db:"count" json:"count"`
	LastSeen storage.Time `db:"last_seen" json:"last_seen"`
}

// Rejections returns the most frequent.
func (p Period) Rejections(q storage.Querier, limit int) ([]Rejection, error) {
	return storage.All[Rejection](q, `SELECT method || ' ' || route AS route, status, message, count(*) AS count,
		max(created_at) AS last_seen
		FROM rejected_requests WHERE`+inPeriod+`GROUP BY 1, 2, 3 ORDER BY 4 DESC, 5 DESC LIMIT ?4`, p.args(limit)...)
}

// AppBuild is what one version of an SDK has sent.
type AppBuild struct {
	Name     string       `db:"sdk_name" json:"name"`
	Version  string       `db:"sdk_version" json:"version"`
	Installs int64        `db:"installs" json:"installs"`
	Events   int64        `db:"events" json:"events"`
	LastSeen storage.Time `db:"last_seen" json:"last_seen"`
}

// Builds returns those seen last.
func (p Period) Builds(q storage.Querier, limit int) ([]AppBuild, error) {
	const named = ` WHERE` + inPeriod + `AND sdk_name IS NOT NULL GROUP BY 1, 2`
	return storage.All[AppBuild](q, `SELECT sdk_name, sdk_version, sum(installs) AS installs, sum(events) AS events,
		max(at) AS last_seen FROM (
			SELECT sdk_name, sdk_version, count(*) AS installs, 0 AS events, max(created_at) AS at
			FROM `+allInstalls("sdk_name, sdk_version")+named+`
			UNION ALL SELECT sdk_name, sdk_version, 0, count(*), max(created_at) FROM events`+named+`
			UNION ALL SELECT sdk_name, sdk_version, 0, sum(times), max(created_at) FROM erased_events`+named+`)
		GROUP BY 1, 2 ORDER BY 5 DESC LIMIT ?4`, p.args(limit)...)
}
