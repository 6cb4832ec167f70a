package branch_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/testenv/apitest"
)

func TestALinkComesBackAsItWasSent(t *testing.T) {
	a := startSharing(t)
	for _, data := range []string{
		`{"$deeplink_path":"pears/7","$og_title":"Pears","$fallback_url":"https://shop.example/pears?a=1&b=2",
			"id":12345678901234567890,"price":1.50,"ripe":false,"none":null,"box":{"sizes":[1,"<2>"]},"stage":"own","tags":7}`,
		`{"$deeplink_path":"/pears/7","$canonical_url":"https://shop.example/p","$canonical_identifier":"p/7","$keywords":["a"]}`,
		`{"$deeplink_path":"a","$ios_deeplink_path":"b","$ios_url":"https://shop.example/i","$ipad_url":"https://shop.example/t"}`,
		`{"$deeplink_path":"orchard://pears/7","$ios_url":"https://shop.example/m","$android_url":"https://shop.example/m"}`,
		`{"$og_title":"` + strings.Repeat("é", 200) + `","$og_description":"two\nlines\u0000","$og_image_url":"file:///a.png"}`,
		`{"$og_title":7,"$desktop_url":"https://other.example","$fallback_url":"javascript:alert(1)","$deeplink_path":"intent:#Intent;end"}`,
	} {
		link := a.create(`"channel":"sms","feature":"share","stage":"level 4","campaign":"Autumn","duration":600,
			"tags":["Ripe","ripe","a, b"],"data":` + data)
		for _, got := range []linkData{a.openOnIPhone(link), a.openOnPixel(link)} {
			got.has(data).has(`{"+clicked_branch_link":true,"~channel":"sms","~feature":"share","~stage":"level 4",
				"~campaign":"Autumn","~tags":["Ripe","ripe","a, b"],"~duration":600,"~referring_link":"` + link + `",
				"~id":"` + a.stored(link).Field("id") + `"}`).lacks("$branch")
		}
	}
}

func TestBranchsKeysBecomeSettingsThatTheOwnerCanChange(t *testing.T) {
	a := startSharing(t)
	link := a.create(`"channel":"sms","feature":"share","campaign":"Autumn","tags":["ripe"],"data":{"id":7,
		"$deeplink_path":"/pears","$marketing_title":"Pear","$og_title":"Pears","$og_image_url":"https://cdn.example/p.png",
		"$canonical_url":"https://shop.example/p","$desktop_url":"https://shop.example/d","$ios_url":"https://shop.example/i"}`)
	a.stored(link).Has("utm_source", "sms").Has("utm_medium", "share").Has("campaign", "Autumn").Has("tags", `["ripe"]`).
		Has("label", "Pear").Has("og_title", "Pears").Has("og_image_url", "https://cdn.example/p.png").Has("metadata.id", 7).
		Has("ios_deep_link_path", "pears").Has("android_deep_link_path", "pears").Has("target", "https://shop.example/p")
	a.browse(apitest.IPhone, link).LeadsTo("https://shop.example/i")
	a.browse(apitest.Desktop, link).LeadsTo("https://shop.example/d")
	a.installAfter(a.browse(apitest.Android, link).LeadsTo("https://play.google.com")).
		has(`{"id":7,"$deeplink_path":"/pears","~channel":"sms"}`)

	a.Owner.Put("links/"+slugIn(link), `{"android_deep_link_path":"plums","og_title":"Plums","tags":["late"]}`).Want(http.StatusOK)
	a.openOnPixel(link).has(`{"$deeplink_path":"plums","$android_deeplink_path":"plums","$ios_deeplink_path":"pears",
		"$og_title":"Plums","~tags":["late"]}`)
}

func TestADashboardsLinkReadsAsBranchsWould(t *testing.T) {
	a := startSharing(t)
	link := a.Owner.Post("links", `{"slug":"pears","target":"https://own.example","ios_deep_link_path":"i","android_deep_link_path":"a",
		"utm_source":"mail","utm_campaign":"Spring","metadata":{"id":1},"forward_query":true,
		"routing_rules":[{"platforms":["android"],"android_deep_link_path":"ruled","metadata":{"id":2}}]}`).Field("url")
	a.openOnIPhone(link+"?id=9&seat=4").has(`{"id":1,"seat":"4","$deeplink_path":"i","$ios_deeplink_path":"i",
		"$android_deeplink_path":"a","$fallback_url":"https://own.example","~channel":"mail","~campaign":"Spring"}`).
		lacks("~stage", "~tags", "~feature")
	a.openOnPixel(link).has(`{"id":2,"$deeplink_path":"ruled","$android_deeplink_path":"ruled"}`)
	a.openOnPixel(link + "?dec_deeplink=asked&utm_source=poster&dec_campaign=Fair").
		has(`{"$deeplink_path":"asked","$android_deeplink_path":"asked","~channel":"poster","~campaign":"Fair"}`)
}

func TestNoKeyIsForgedAndNoValidatorStarted(t *testing.T) {
	a := startSharing(t)
	const forged = `{"+phone_number":"1","+is_first_session":"x","~stage":"x","~id":"x","~campaign":"x","$branch":{"single_use":true},
		"validate_integration":true,"bnc_validate":1,"_branch_validate":{},"kept":1}`
	made := a.create(`"data":` + forged)
	a.stored(made).Has("metadata", `{"kept":1}`)
	owners := a.Owner.Post("links", `{"forward_query":true,"metadata":`+forged+`}`).Field("url")
	const query = "?%2Bphone_number=1&~stage=x&bnc_validate=true&$desktop_url=https://other.example"
	for _, link := range []string{made, owners + query, a.longBase() + androidsQuery(forged)} {
		got := a.openOnIPhone(link).has(`{"kept":1,"+is_first_session":false}`)
		got.lacks("+phone_number", "~stage", "~campaign", "$desktop_url", "validate_integration", "bnc_validate", "_branch_validate")
		if got.keys["~id"] == "x" {
			t.Errorf("%s forges ~id", link)
		}
	}
}
