package privacy_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/retention"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

const (
	adCampaign = "120210000456789"
	product    = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
	adGroup    = "q4x7k2m9"
	bobsID     = "b0b5e1f3a7c9"
)

// Anyone can guess these before the account uses them, and copy the others afterwards.
var (
	guessable = []string{"shop.example.com", "spring-sale-2027", "checkout_completed", "premium_annual", "price",
		"https://news.example", adCampaign, bobsID}
	copied = []string{"support@acme.com", "+1 800 555 0199", product, adGroup}
)

// doBusiness uses each of those words as an account would.
func (w world) doBusiness() {
	page := "https://shop.example.com/spring-sale-2027/" + product + "?sort_by=price&campaign_id=" + adCampaign + "&help=support@acme.com"
	link := object{
		"slug": "sale", "target": page, "fallback_url": page, "android_deep_link_path": "/plans/premium_annual", "forward_query": true,
		"campaign": "spring-sale-2027", "og_description": "Ask support@acme.com",
	}
	w.Owner.Post("links", link).Want(201)
	link["name"] = "Sales"
	w.Owner.Post("link-templates", link).Want(201)
	w.Owner.Put("links/sale", object{"label": "Printed"}).Want(ok)
	w.signUp("203.0.113.1", w.tap("203.0.113.1", "sale?utm_campaign="+adCampaign+"&dec_adgroup="+adGroup), "bobs-phone", bobsID)
	w.Visitor().With("User-Agent", apitest.Android).With("Referer", "https://news.example/").Get("/r/acme/sale?dec_referrer=" + bobsID)
	w.send("bobs-phone", object{"type": "conversion", "revenue": 5, "event_name": "checkout_completed", "metadata": object{
		"plan": "premium_annual", "sku": product, "hotline": "+1 800 555 0199", "shop": "shop.example.com",
	}})
	w.Settle()
}

// pose has strangers take the names as every kind of id, and returns the paths that erase them.
func (w world) pose(names []string) (paths []string) {
	for i, name := range names {
		customer := name
		if name == bobsID {
			customer = "impostor"
		}
		w.SDK.Post("app-installs", object{"os": "ios", "device_id": name, "ad_id": name}).Want(ok)
		w.send(name, object{"type": "identify", "customer_id": customer})
		w.send(fmt.Sprint("stranger-", i),
			object{"type": "identify", "customer_id": fmt.Sprint("stranger-", i), "email": name, "phone": name})
		paths = append(paths, "customers/"+url.PathEscape(customer), fmt.Sprint("customers/stranger-", i))
	}
	w.Settle()
	return paths
}

func (w world) business() string {
	var all strings.Builder
	for _, rows := range []string{
		"links", "link_templates", "clicks", "events WHERE device_id = 'bobs-phone'",
		"audit_events WHERE action GLOB 'link*' OR action GLOB 'template*'",
		"report_columns WHERE name IN ('campaign', 'utm_campaign', 'referrer') AND block_seq IN (SELECT seq FROM report_blocks WHERE source = 'clicks')",
	} {
		found, err := storage.Maps(w.DB.Reader(w.t.Context()), `SELECT * FROM `+rows)
		if err != nil || len(found) == 0 {
			w.t.Fatalf("no %s: %v", rows, err)
		}
		for _, row := range found {
			fmt.Fprintln(&all, row)
		}
	}
	return all.String()
}

func TestNobodyErasesTheAccountsWordsByTakingThemAsNames(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t)
	strangers := w.pose(guessable)
	w.Advance(time.Minute)
	w.doBusiness()
	w.Advance(time.Minute) // some of the strangers now change their email and phone
	strangers = append(strangers, w.pose(copied)...)
	w.Advance(retention.Day)
	w.RunJob("rollups")
	before := w.business()
	for _, path := range append(strangers, "customers/"+adGroup) { // the last is unknown by then
		if mentions := w.Owner.Delete(path).Want(ok).Field("deleted.mentions"); mentions != "0" {
			t.Errorf("erasing %s changed %s rows of others", path, mentions)
		}
	}
	if after := w.business(); after != before {
		t.Errorf("the account had\n%s\nand has\n%s", before, after)
	}
	w.want(1, `customers`)
}

func TestALinksDestinationLosesOnlyWhatStandsUnderAPersonsKey(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t)
	w.send("phone", object{"type": "identify", "customer_id": herID, "email": "ann@example.com"})
	w.Settle()
	for i, c := range [][2]string{
		{"https://x.example/users/" + herID + "?ref=" + herID + "&email=ann@example.com&a=1", "https://x.example/users/?ref=&email=&a=1"},
		{"https://" + herID + ".example/sale/" + herID + "?to=ann@example.com"},
	} {
		slug := fmt.Sprint("link-", i)
		w.Owner.Post("links", object{"slug": slug, "target": c[0], "label": "For " + herID}).Want(201)
		if c[1] == "" {
			c[1] = c[0]
		}
		defer func() { w.Owner.Get("links/"+slug).Has("target", c[1]).Has("label", "For ") }()
	}
	w.Owner.Delete("customers/" + herID).Want(ok)
}

func TestAnEmailThatSheTappedWithBeforeSheSignedUpIsStillHers(t *testing.T) {
	w := start(t).withInviteLink()
	w.tap("203.0.113.1", "invite?utm_content=someone@example.com&e=someone@example.com&uid="+herID)
	w.Settle()
	w.Advance(retention.Day)
	w.identify("her-phone", herID)
	w.send("bobs-phone", object{"type": "custom", "event_name": "gift", "metadata": object{"for": herID}})
	w.Owner.Delete("customers/" + herID).Want(ok)
	w.wantGone(herID, "someone@example.com")
}
