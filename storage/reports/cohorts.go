package reports

import (
	"tapline/storage"
	"tapline/storage/installs"
)

// CohortFilter narrows a cohort. An empty field keeps all.
type CohortFilter struct {
	Link     string `json:"link"`     // a slug
	Campaign string `json:"campaign"` // the tap's campaign or utm_campaign
	Platform string `json:"platform"`
}

// Member is a device's earliest first install in a period. Its days count from 1970.
type Member struct {
	Tracked    bool    `db:"tracked"` // it has a device id
	Day        int64   `db:"day"`
	ActiveDays []int64 `db:"active_days,json"`
	// ErasedDays has bit n set if erased rows fell n days after Day. ActiveDays includes them.
	ErasedDays int64 `db:"erased_days"`
}

// EachMember visits a cohort. A device is active on a UTC day with a ping, an open or an event.
func (p Period) EachMember(q storage.Querier, f CohortFilter, visit func(Member) error) error {
	const ofDevice = ` WHERE user_id = ?1 AND device_id = m.device_id`
	inCohort := ` WHERE` + inPeriod + `AND ` + installs.FirstSQL("") + ` AND (?7 = '' OR ` + installs.PlatformSQL("os") + ` = ?7)
		AND (?5 = '' OR matched AND matched_link_seq = (SELECT seq FROM links WHERE user_id = ?1 AND slug = ?5))`
	return storage.Each(q, func(m Member) error {
		for later := int64(0); m.ErasedDays>>later != 0; later++ {
			if m.ErasedDays>>later&1 == 1 {
				m.ActiveDays = append(m.ActiveDays, m.Day+later)
			}
		}
		return visit(m)
	}, `SELECT m.device_id IS NOT NULL AS tracked, m.at / ?4 AS day, (SELECT json_group_array(active) FROM (
			SELECT day / ?4 AS active FROM device_days`+ofDevice+`
			UNION SELECT created_at / ?4 FROM app_opens`+ofDevice+`
			UNION SELECT created_at / ?4 FROM events`+ofDevice+`)) AS active_days,
			(SELECT days FROM erased_activity WHERE install_seq = m.seq) AS erased_days
		FROM (SELECT seq, device_id, min(created_at) AS at FROM app_installs i`+inCohort+`
			AND (?6 = '' OR matched AND EXISTS (SELECT 1 FROM clicks INDEXED BY clicks_by_id
				WHERE id = i.matched_click_id AND user_id = ?1 AND ?6 IN (utm_campaign, `+CampaignParams+` ->> 'campaign')))
			GROUP BY coalesce(device_id, seq)) m
		UNION ALL SELECT tracked, created_at / ?4, NULL, active_days FROM erased_installs`+inCohort+`
			AND (?6 = '' OR matched AND ?6 IN (tap ->> 'utm_campaign', tap ->> 'campaign'))`,
		p.args(oneDay, f.Link, f.Campaign, f.Platform)...)
}
