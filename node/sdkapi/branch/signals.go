package branch

import (
	"cmp"

	"tapline/node/frame/fields"
)

// signals are what can prove where an install came from.
type signals struct {
	Referrer             string  `json:"install_referrer_extras"`
	Store                string  `json:"app_store"`
	IsMetaClick          *bool   `json:"is_meta_ct"` // sent only if the referrer is Meta's
	ClickedAt            seconds `json:"clicked_referrer_ts" range:"0,4102444800"`
	ClickedAtServer      seconds `json:"clicked_referrer_server_ts" range:"0,4102444800"`
	InstallBeganAt       seconds `json:"install_begin_ts" range:"0,4102444800"`
	InstallBeganAtServer seconds `json:"install_begin_server_ts" range:"0,4102444800"`

	Pasted     string `json:"local_url"`
	AppleToken string `json:"apple_attribution_token"`
}

type seconds int64

var stores = map[string]string{
	"PlayStore": "google_play", "AppGallery": "huawei", "GalaxyStore": "samsung", "GetApps": "xiaomi",
}

// evidence is the signals as an install or a claim takes them. It is empty if there are none.
func (s *signals) evidence(c *call) object {
	evidence := with(object{}, object{"clipboard_url": s.Pasted})
	if c.Level != "MINIMAL" { // which rules out the systems' frameworks for ads
		with(evidence, object{"asa_token": s.AppleToken})
	}
	switch {
	case s.Referrer == "":
		return evidence
	case s.IsMetaClick != nil:
		return with(evidence, object{
			"meta_referrer": s.Referrer, "meta_referrer_is_ct": s.IsMetaClick, "meta_referrer_ts": s.ClickedAt * 1000,
		})
	}
	return with(evidence, object{
		"install_referrer":         s.Referrer,
		"referrer_store":           stores[s.Store],
		"referrer_click_ts":        s.ClickedAt * 1000,
		"referrer_click_server_ts": s.ClickedAtServer * 1000,
		"install_begin_ts":         s.InstallBeganAt * 1000,
		"install_begin_server_ts":  s.InstallBeganAtServer * 1000,
	})
}

// claimSource is "" for an Apple token alone.
func (s *signals) claimSource() string {
	switch {
	case s.Pasted != "":
		return "paste_control"
	case s.Referrer != "":
		return "late_referrer"
	}
	return ""
}

type advertising struct {
	GoogleID      string        `json:"google_advertising_id"`
	OtherIDs      fields.Object `json:"advertising_ids"`
	LimitsAds     *int          `json:"lat_val"`
	OptedIn       string        `json:"opted_in_status"`
	AllowsAdsData *bool         `json:"dma_ad_user_data"`
	InEEA         bool          `json:"dma_eea"`
}

type otherAdIDs struct {
	Huawei string `json:"oaid"`
	Amazon string `json:"fire_ad_id"`
}

func (a *advertising) refusesAds(c *call) bool {
	return c.Level != "" && c.Level != "FULL" || a.InEEA && a.AllowsAdsData != nil && !*a.AllowsAdsData
}

// addAdID leaves the id out unless the person's consent covers it, whatever was sent.
func (a *advertising) addAdID(c *call, report object) {
	switch {
	case a.LimitsAds != nil:
		report["ad_tracking_limited"] = *a.LimitsAds == 1
	case a.OptedIn == "authorized" || a.OptedIn == "denied" || a.OptedIn == "restricted":
		report["ad_tracking_limited"] = a.OptedIn != "authorized"
	}
	if a.refusesAds(c) {
		return
	}
	others := fields.Lenient[otherAdIDs](a.OtherIDs)
	id := cmp.Or(a.GoogleID, others.Huawei, others.Amazon)
	if c.HardwareIDType == "idfa" {
		id = c.HardwareID
	}
	with(report, object{"ad_id": id})
}
