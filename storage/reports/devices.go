package reports

import "tapline/storage"

// Model is the installs on one model of device.
type Model struct {
	Model         string       `db:"model" json:"model"`
	Manufacturer  string       `db:"manufacturer" json:"manufacturer"`
	MarketingName storage.Text `db:"marketing_name" json:"marketing_name"` // of an Android model, if it is known
	Installs      int64        `db:"installs" json:"installs"`
	Reinstalls    int64        `db:"reinstalls" json:"reinstalls"`
}

// Models returns those with the most first installs.
func (p Period) Models(q storage.Querier, limit int) ([]Model, error) {
	return storage.All[Model](q, `SELECT device_model AS model, max(device_manufacturer) AS manufacturer,
			(SELECT marketing_name FROM device_models WHERE model = device_model) AS marketing_name,
			sum(`+isFirstInstall+`) AS installs, sum(is_reinstall) AS reinstalls
		FROM app_installs WHERE`+inPeriod+`AND device_model IS NOT NULL
		GROUP BY 1 HAVING installs + reinstalls > 0 ORDER BY installs DESC, reinstalls DESC, 1 LIMIT ?4`, p.args(limit)...)
}

// An update on a device that was seen before is a reinstall here, as it is in every total.
var firstOrReinstall = `(` + isFirstInstall + ` OR is_reinstall)`

// Carriers counts installs and reinstalls by country code and network code, as in 262-01.
func (p Period) Carriers(q storage.Querier, limit int) ([]Share, error) {
	return p.installsBy(q, "app_installs", `carrier_mcc || '-' || carrier_mnc`, firstOrReinstall, limit)
}

// Connectivity counts installs and reinstalls by their kind of network.
func (p Period) Connectivity(q storage.Querier, limit int) ([]Share, error) {
	return p.installsBy(q, "app_installs", `lower(connectivity_type)`, firstOrReinstall, limit)
}

// SearchAdsStatuses counts the installs that sent a token. Those that will never be answered are `expired`.
func (p Period) SearchAdsStatuses(q storage.Querier) ([]Share, error) {
	const status = `iif(asa_status IN ('invalid', 'failed'), 'expired', asa_status)`
	return p.installsBy(q, allInstalls("asa_status"), status, `asa_status IS NOT NULL`, -1)
}

// SearchAdsCampaign is the installs that Apple credits to a campaign in one way.
type SearchAdsCampaign struct {
	CampaignID int64  `db:"campaign_id" json:"campaign_id"`
	ClaimType  string `db:"claim_type" json:"claim_type"`
	Installs   int64  `db:"installs" json:"installs"`
}

// SearchAdsCampaigns returns those with the most installs.
func (p Period) SearchAdsCampaigns(q storage.Querier, limit int) ([]SearchAdsCampaign, error) {
	return storage.All[SearchAdsCampaign](q, `SELECT asa_attribution ->> 'campaign_id' AS campaign_id,
		asa_attribution ->> 'claim_type' AS claim_type,
			count(*) AS installs
		FROM app_installs WHERE`+inPeriod+`AND asa_status = 'resolved' GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT ?4`,
		p.args(limit)...)
}
