package ingest_test

import "testing"

func TestApplesCampaignEarnsWhatCameBeforeItsAnswer(t *testing.T) {
	o := startAdServices(t)
	id := install(o, object{"os": "ios", "device_id": "phone", "asa_token": "500,paid"})
	awaitAttempts(o, id, 1)
	o.Send("phone", id, `{"type":"conversion","revenue":5}`)
	o.Settle()
	o.RunJob("search-ads")
	o.SDK.Get("attribution?install_id="+id).Has("matched", false).Has("ad_campaign.network", "apple_search_ads")
	o.WantRows("campaign; adgroup", "events JOIN ad_campaigns c ON c.seq = ad_campaign_seq", "542370539|542317095")
}
