package reports

import (
	"tapline/storage"
	"tapline/storage/installs"
)

// AdInstalls is what one ad campaign brought. Its UTM campaign and source are as reports spell them.
type AdInstalls struct {
	installs.AdCampaign
	Installs   int64 `db:"installs"`
	Reinstalls int64 `db:"reinstalls"`
	Flagged    int64 `db:"flagged"`
}

// InstallsFromAds counts the installs of a period that came through no link. It reads raw rows,
// unless the account has no ad campaign. A campaign can have several results.
func InstallsFromAds(q storage.Querier, accountID int64, from, to storage.Time) ([]AdInstalls, error) {
	count := func(s *Source) string {
		return `SELECT ad_campaign_seq, sum(` + firstInstall + `) AS installs, sum(is_reinstall) AS reinstalls,
			count(*) FILTER (WHERE matched_link_seq IS NULL AND ` + installs.FlaggedSQL("r.") + `) AS flagged
			FROM ` + s.table + ` r WHERE user_id = ?1 AND created_at >= ?2 AND created_at < ?3
			AND NOT matched AND ad_campaign_seq IS NOT NULL AND EXISTS (SELECT 1 FROM ad_campaigns WHERE user_id = ?1)
			GROUP BY ad_campaign_seq`
	}
	return storage.All[AdInstalls](q, `SELECT installs, reinstalls, flagged, network, campaign, adgroup, creative,
		`+orNone(adValue("ad_campaigns", UTMSource))+` AS utm_source, `+orNone("utm_campaign")+` AS utm_campaign, utm_medium, utm_term, utm_content
		FROM (`+count(Installs)+` UNION ALL `+count(erasedInstalls)+`) JOIN ad_campaigns ON seq = ad_campaign_seq`,
		accountID, from, to)
}
