package sdkapi_test

import (
	"net/http"
	"testing"
	"time"
)

const referral = "referrer_customer_id; referee_customer_id; status; fraud_flags"

func (o orchard) referralLink(customer string) string {
	return o.SDK.Post("referral-links", object{"customer_id": customer}).Field("slug")
}

// referred is an install that no rule flags.
func (o orchard) referred(device, path string, more ...any) string {
	referrer := o.tap(path)
	o.Advance(time.Minute)
	return o.install(device, "", append(more, "install_referrer", referrer)...)
}

func TestIdentifyKeepsWhatItOmits(t *testing.T) {
	o := start(t)
	o.send("", "", `{"type":"identify","customer_id":"ada","name":"Ada","email":"ada@example.com"}`)
	first := o.install("phone", "")
	o.send("phone", first, `{"type":"identify","customer_id":"ada","email":"new@example.com","phone":"555"}`)
	o.send("tablet", o.install("tablet", ""), identify("ada"), `{"type":"custom","customer_id":"ada","name":"Eve"}`)
	o.want("name; email; phone; first_install_id", "customers", "", "Ada|new@example.com|555|"+first)
	o.want("count(*)", "events", "AND type = 'lead'", "0")
}

func TestASignupNeedsARecentFirstInstall(t *testing.T) {
	o := start(t)
	install := o.install("phone", "pears")
	o.send("tablet", o.install("tablet", "", "install_state", "reinstall"), identify("on a reinstall"))
	o.Advance(30*24*time.Hour - time.Minute)
	o.send("phone", install, identify("in time"), identify("in time"), `{"type":"lead","event_name":"signup","customer_id":"in time"}`).Has("duplicates", 1)
	o.Advance(2 * time.Minute)
	o.send("phone", install, identify("too late"))
	o.want("customer_id; event_name; matched_slug; metadata", "events", "AND type = 'lead'", `in time|signup|pears|{"auto":true,"source":"identify"}`)
}

func TestAnInstallHasOneReferral(t *testing.T) {
	o := start(t)
	link := o.referralLink("ada")
	o.send("phone", o.referred("phone", link+"?dec_referrer=eve"), identify("bo"), identify("cy"))
	o.send("tablet", o.referred("tablet", "pears?dec_referrer=eve"), identify("di"))
	o.send("own", o.referred("own", link), identify("ada"))
	o.send("plain", o.referred("plain", "pears"), identify("ed"))
	o.want(referral, "referrals", "ORDER BY seq", "ada|bo|converted|", "eve|di|converted|")
}

func TestRoutingIsNotEnoughForAReferral(t *testing.T) {
	o := start(t)
	o.Visitor().With("User-Agent", "Mozilla/5.0 (Android 15; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0").Get("/r/orchard/" + o.referralLink("ada"))
	o.Advance(40 * time.Minute)
	verdict := o.SDK.Post("app-installs", object{"device_id": "phone", "os": "android"}).Has("routing.confidence", "medium")
	o.send("phone", verdict.Field("install_id"), identify("bo"))
	o.want("event_name; matched_slug", "events", "AND type = 'lead'", "signup|")
	o.want(referral, "referrals", "")
}

func TestASignupCanPrecedeItsInstallOrItsCredit(t *testing.T) {
	o := start(t)
	link := o.referralLink("ada")
	o.send("phone", "", identify("bo"))
	o.referred("phone", link)

	referrer := o.tap(link)
	o.Advance(time.Minute)
	install := o.install("tablet", "")
	o.send("tablet", install, identify("cy"))
	o.want(referral, "referrals", "", "ada|bo|converted|")
	o.SDK.Post("app-installs/"+install+"/claim", object{"install_referrer": referrer}).Has("claim", "upgraded")
	o.want(referral, "referrals", "ORDER BY seq", "ada|bo|converted|", "ada|cy|converted|")
	o.want("customer_id; matched_slug", "events", "AND type = 'lead' ORDER BY seq", "bo|"+link, "cy|"+link)
}

func TestReferralFraud(t *testing.T) {
	o := start(t)
	link := o.referralLink("ada")
	o.Owner.Put("apps/"+o.appID, object{"fraud_block_rules": []string{"referral_same_device"}}).Want(http.StatusOK)
	o.send("shared", "", identify("ada"))
	o.send("shared", o.referred("shared", link), identify("on her device"))
	o.send("second", o.referred("second", link, "is_physical_device", false), identify("on her network"))
	o.send("third", o.referred("third", link, "connectivity_type", "cellular"), identify("on her carrier"))
	o.Advance(31 * 24 * time.Hour)
	o.send("fourth", o.referred("fourth", link), identify("a month later"))
	o.SDK.Post("app-opens", object{"slug": "pears", "device_id": "shared"})
	o.send("fifth", o.referred("fifth", link), identify("after her open"))
	o.want(referral, "referrals", "ORDER BY seq",
		`ada|on her device|rejected|["referral_same_device"]`, `ada|on her network|converted|["emulator","referral_same_network"]`,
		`ada|on her carrier|converted|`, `ada|a month later|converted|`, `ada|after her open|converted|["referral_same_network"]`)
}
