package reports_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
)

const orchardPages = "/dashboard/orchard/"

func startWithOwner(t *testing.T, settings ...string) (reporttest.Orchard, *pagetest.Client) {
	t.Parallel()
	o := reporttest.Start(t, settings...)
	return o, pagetest.Enter(t, o.Node, auth.Recipient{Username: "orchard"})
}

// wantInOrder checks what the first group of a pattern finds in a page.
func wantInOrder(t *testing.T, page pagetest.Page, pattern *regexp.Regexp, want ...string) {
	t.Helper()
	var got []string
	for _, match := range pattern.FindAllStringSubmatch(page.Body, -1) {
		got = append(got, match[1])
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the page lists %q, want %q", got, want)
	}
}

func TestEveryScreenHasTheSameFiguresUnderOneRangeAndFilter(t *testing.T) {
	o, owner := startWithOwner(t)
	for range 3 {
		o.Tap("pears", o.Clock(), "DE")
	}
	o.Tap("pears", o.Clock().Add(-7*day+time.Hour), "DE") // within 168 hours, and not within seven days
	german, french := o.Tap("pears", o.Clock(), "DE"), o.Tap("plums", o.Clock(), "FR")
	o.Settle()
	o.Send(o.Install("one", german), sale(85, "EUR"))
	o.Send(o.Install("two", french), sale(100, "EUR"))
	o.Install("organic", "")
	o.Settle()

	owner.Get(orchardPages+"overview").Says(http.StatusOK, "<dt>Installs<dd>3<", "<dt>Conversion<dd>40%<", "€185.00", "(organic)", "(none)").
		Omits("(direct", ">Organic<", ">Referrers")
	for _, page := range []string{"overview", "overview/breakdown", "links", "links/pears/figures"} {
		owner.Get(orchardPages+page+"?country=DE").Says(http.StatusOK, "€85.00", "25%").Omits("€185.00", "€100.00</a>")
	}
	owner.Get(orchardPages+"installs?country=DE").Says(http.StatusOK, "1 in all")
	owner.Get(orchardPages+"overview/quality?country=DE").Says(http.StatusOK, "1 of 1 installs")
	o.Owner.Get("reports/overview?country=DE").Want(http.StatusOK).
		Has("total.revenue", 85).Has("total.clicks", 4).Has("total.conversion", 25).Has("visitors", "null").Has("referrals", "null")
	o.Owner.Get("reports/attribution-quality?compare=previous").Want(http.StatusOK).
		Has("credited", `{"part":2,"whole":3}`).Has("previous.credited.whole", 0)
}

func TestAFigureSaysWhichFilterItLacks(t *testing.T) {
	o, owner := startWithOwner(t)
	tap := o.Tap("pears", o.Clock(), "DE")
	o.Settle()
	o.Send(o.Install("one", tap), object{"type": "lead", "event_name": "signup"})
	o.Settle()
	owner.Get(orchardPages+"overview?app_version=1.0").Says(http.StatusOK,
		"<dt>Clicks<dd>–<small>Cannot be filtered by app version", "<dt>Conversion<dd>–", "<dt>Installs<dd>1<", "<dt>Unique visitors<dd>–")
	owner.Get(orchardPages+"overview?event_name=signup").Says(http.StatusOK, "<dt>Installs<dd>–", "<dt>Leads<dd>1<").Omits("0 flagged")
	for _, page := range []string{"overview/devices", "overview/quality", "installs", "links", "links/pears/figures"} {
		owner.Get(orchardPages+page+"?event_name=signup").Says(http.StatusOK, "annot be filtered by event name")
	}
	o.Owner.Get("reports/overview?app_version=1.0").Want(http.StatusOK).Has("total.clicks", "null").Has("total.installs", 1)
	o.Owner.Get("reports/attribution-quality?event_name=signup").WantError(http.StatusBadRequest, "invalid_request")
}

func TestALinksOwnCampaignIsOnTheCampaignsCard(t *testing.T) {
	n, account, _ := pagetest.Orchard(t)
	account.Owner.Put("links/pears", object{"campaign": "harvest"}).Want(http.StatusOK)
	account.SDK.Post("app-installs", object{"os": "android", "install_referrer": n.TapAndSettle("/r/orchard/pears").Referrer()})
	account.Owner.Get("reports/overview").Has("campaigns.total", 1).
		Has("campaigns.lines.0.value", "harvest").Has("campaigns.lines.0.clicks", 1).Has("campaigns.lines.0.installs", 1)
}

func TestADayThatHasJustBegunIsNoFall(t *testing.T) {
	o, _ := startWithOwner(t)
	for back := time.Hour; back < 40*time.Hour; back += 2 * time.Hour {
		o.Tap("pears", o.Clock().Add(-back), "DE")
	}
	o.Settle()
	o.Owner.Get("reports/overview?interval=today").Has("total.clicks", 8).Has("previous.clicks", 8).Has("changes.clicks", 0)
}

func TestASweepIsNeitherGrowthNorAMissingShare(t *testing.T) {
	o, owner := startWithOwner(t, "RETENTION_DAYS=10")
	for back := range 14 {
		o.Tap("pears", o.Clock().Add(-time.Duration(back)*day-time.Hour), "DE")
	}
	o.Settle()
	o.Exec(`UPDATE clicks SET ip_hash = CAST(printf('%08d', seq) AS BLOB), referrer = 'https://t.co'`)
	rebuild(o)
	o.Owner.Get("reports/overview").Has("visitors.count", 7).Has("visitors.previous", 7)
	o.Run("sweep")

	o.Owner.Get("reports/overview").Has("visitors.count", 7).Has("visitors.previous", "null").Has("changes.clicks", 0)
	owner.Get(orchardPages+"overview").Says(http.StatusOK, "<dt>Unique visitors<dd>7<small>The comparison")
	owner.Get(orchardPages+"overview?referrer=https://t.co").Says(http.StatusOK, "<dt>Clicks<dd>7<small>", "so no change is shown")
	o.Owner.Get("reports/overview?start=2030-03-11&compare_start=2030-02-27&compare_end=2030-02-28").
		Has("changes_omit_today", true).Has("changes.clicks", 0)
	o.Owner.Get("reports/overview?interval=today&compare_start=2030-02-28&compare_end=2030-02-28").
		Has("previous_partial", true).Has("changes", "{}")
	page := owner.Get(orchardPages+"overview?range=30d").Says(http.StatusOK, "<dt>Clicks<dd>14<", "Only since", "Kept days only")
	owner.Get(orchardPages+"installs?range=30d").Says(http.StatusOK, "only its later part")
	_, sites, _ := strings.Cut(page.Body, "Referring sites")
	if share := regexp.MustCompile(`num note">([^<]+)`).FindStringSubmatch(sites)[1]; share != "100%" {
		t.Errorf("the one referring site has %s of the clicks", share)
	}
}

func TestListsSortByAnyColumn(t *testing.T) {
	o, owner := startWithOwner(t)
	o.Owner.Post("links", object{"slug": "apples", "campaign": "zest"}).Want(http.StatusCreated)
	o.Tap("pears", o.Clock(), "DE")
	var ids []string
	for i, slug := range []string{"plums", "", "pears"} {
		var tap string
		if slug != "" {
			tap = o.Tap(slug, o.Clock(), "DE")
		}
		o.Settle()
		ids = append(ids, o.Install(fmt.Sprint("phone", i), tap))
		o.Send(ids[i], sale(30-10*i, "EUR"))
		o.Advance(time.Hour)
	}
	listedLink := regexp.MustCompile(`<a class="name clip" href="[^"]+">([^<]+)`)
	for query, want := range map[string]string{
		"sort=revenue": "plums pears apples", "sort=clicks": "pears plums apples", "sort=campaign&order=desc": "apples plums pears",
		"sort=conversion&order=asc": "pears plums apples", "sort=revenue&campaign=all+pears": "pears",
	} {
		wantInOrder(t, owner.Get(orchardPages+"links?"+query), listedLink, strings.Fields(want)...)
	}
	for query, want := range map[string][]string{
		"": {ids[2], ids[1], ids[0]}, "sort=time": ids, "sort=link": {ids[2], ids[0], ids[1]}, "sort=-link": {ids[0], ids[2], ids[1]},
		"q=PLUMS": ids[:1], "range=yesterday": nil, "range=yesterday&q=" + ids[1]: ids[1:2],
	} {
		wantInOrder(t, owner.Get(orchardPages+"installs?"+query), listedInstall, want...)
	}
	for i, name := range []string{"bob", "Cy", "ada"} {
		o.Send(ids[i], object{"type": "identify", "customer_id": name})
	}
	o.Settle()
	wantInOrder(t, owner.Get(orchardPages+"customers?sort=name"), listedLink, "ada", "bob", "Cy")
	wantInOrder(t, owner.Get(orchardPages+"customers?sort=seen"), listedLink, "bob", "Cy", "ada")
	o.Owner.Delete("devices/phone2").Want(http.StatusOK)
	wantInOrder(t, owner.Get(orchardPages+"installs?sort=link"), listedInstall, ids[0], ids[1])

	kept := regexp.MustCompile(`[?;]campaign=[^"]+" title="Keep only ([^"]+)`)
	wantInOrder(t, owner.Get(orchardPages+"overview"), kept, "spring", "(organic)")
	wantInOrder(t, owner.Get(orchardPages+"overview?sort_campaign=clicks"), kept, "(organic)", "spring")
}
