package reports_test

import (
	"fmt"
	"html"
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/testenv"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
)

// market is an account whose installs, purchases and costs all come through the API. Its days are March 2030's, in UTC.
type market struct {
	reporttest.Orchard
	orders *int
}

func (m market) goTo(dayOfMarch, hour int) {
	m.Settle()
	m.SetClock(time.Date(2030, 3, dayOfMarch, hour, 0, 0, 0, time.UTC))
}

// install taps the link pears with a query, and installs from that tap. With no query it is organic.
func (m market) install(device, query string) string {
	referrer := ""
	if query != "" {
		referrer = m.TapAndSettle("/r/orchard/pears?" + query).Referrer()
	}
	return m.SDK.Post("app-installs", object{"device_id": device, "os": "android", "install_referrer": referrer}).
		Want(http.StatusOK).Field("install_id")
}

func (m market) buy(install string, amount float64) {
	*m.orders++
	m.Send(install, reporttest.Purchase(*m.orders, amount))
}

func (m market) ping(device string) {
	m.SDK.Post("device-ping", object{"device_id": device}).Want(http.StatusOK)
}

func (m market) spend(costs ...object) {
	m.Owner.Post("costs", object{"costs": costs}).Want(http.StatusOK)
}

func cost(dayOfMarch int, network, campaign string, amount float64, more ...string) object {
	date := time.Date(2030, 3, dayOfMarch, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	c := object{"date": date, "network": network, "campaign": campaign, "cost": amount, "currency": "EUR"}
	for i := 0; i < len(more); i += 2 {
		c[more[i]] = more[i+1]
	}
	return c
}

// workedMarket is the example in docs/campaigns.md, seen at noon on 25 March.
func workedMarket(t *testing.T, settings ...string) market {
	m := market{reporttest.Start(t, settings...), new(int)}
	m.AddRates()
	const spring = "utm_source=facebook&dec_campaign=spring&dec_adgroup="
	m.goTo(13, 10)
	first, second := m.install("a", spring+"young&dec_creative=video"), m.install("b", spring+"old")
	organic, mailed := m.install("c", ""), m.install("d", "utm_source=mail&dec_campaign=news")
	m.buy(first, 30)
	m.buy(organic, 500)
	m.buy(mailed, 200)
	m.goTo(14, 10)
	third := m.install("e", spring+"young")
	m.ping("a")
	m.goTo(15, 10)
	m.Send(first, reporttest.Refund(1, 10))
	m.goTo(20, 23) // day 7 of the first two
	m.buy(second, 40)
	m.ping("b")
	m.goTo(21, 1) // day 8 of those, and day 7 of the third
	m.buy(second, 70)
	m.buy(third, 15)
	m.ping("a")
	m.ping("e")
	m.goTo(22, 10)
	m.buy(m.install("f", spring+"young"), 25)
	m.goTo(25, 12)
	m.spend(cost(13, "meta", "spring", 60, "adgroup", "young"), cost(14, "meta", "spring", 80, "adgroup", "old", "currency", "USD"),
		cost(22, "meta", "spring", 50, "adgroup", "young"))
	return m
}

const march = "start=2030-03-13&end=2030-03-25&"

func TestAHandWorkedROAS(t *testing.T) {
	testenv.Slow(t, "lives through many days")
	t.Parallel()
	m := workedMarket(t)
	for range 2 {
		// Day 7 has ended for the installs of the 13th to the 17th: (30 - 10 + 40 + 15) / (60 + 80 / 2).
		m.Want(march+"group_by=campaign&event=cost,installs,cpi,revenue_d7,roas_d7,roas_d30",
			"spring|150|4|37.5|75|0.75|null", "(organic)|0|1|null|500|null|null", "news|0|1|null|200|null|null").
			Has("totals", `{"cost":150,"installs":6,"cpi":37.5,"revenue_d7":775,"roas_d7":0.75,"roas_d30":null}`).
			Has("cohorts.1", `{"metric":"roas_d7","start":"2030-03-13","end":"2030-03-17","days_too_young":8,"days_not_kept":0}`).
			Has("cohorts.2.start", "null").Has("left_out.1", `{"metric":"roas_d7","days":8}`).
			Has("rows_left_out.0.left_out.1", `{"metric":"roas_d7","days":8}`)
		m.Want(march+"group_by=none&event=retention_d1,retention_d7,retention_d30,conversion", "16.7|40|null|100")
		m.Want("start=2030-03-13&end=2030-03-15&event=cost,cpi,roas_d7", "2030-03-13|60|30|1", "2030-03-14|40|40|0.375", "2030-03-15|0|null|null")
		m.Want("start=2030-03-22&end=2030-03-22&event=cpi,revenue_d7,roas_d7", "2030-03-22|50|null|null")
		m.Want(march+"group_by=adgroup&campaign=spring&event=cost,roas_d7&sort=roas_d7", "young|110|0.5833", "old|40|1")
		m.Want(march+"group_by=campaign&event=installs,cpi&sort=cpi&limit=2", "spring|4|37.5", "(organic)|1|null").Has("totals.installs", 6)
		m.Want(march+"group_by=device&event=installs,cost,roas_d7", "android|6|null|null")
		m.Want("interval=24h&group_by=none&event=cost,retention_d1", "null|null")
		// In Auckland the 18th ends on the 18th in UTC, and its day 7 only tonight.
		m.Get(march+"event=roas_d7&tz=Pacific/Auckland").Has("cohorts.0.end", "2030-03-17")
		m.Get(march+"event=roas_d7&tz=America/New_York").Has("cohorts.0.end", "2030-03-16")
		m.Run("rollups")
	}

	// A comparison ends at noon on the 22nd, with half of that day's cost.
	before := m.Get("interval=today&compare_start=2030-03-22&compare_end=2030-03-22&event=cpi,retention_d1")
	if cpi := before.Has("previous.totals.retention_d1", "null").Field("previous.totals.cpi"); !strings.HasPrefix(cpi, "25") {
		t.Errorf("the comparison's cpi is %s", cpi)
	}
	m.Want(march+"group_by=none&event=cost,cpi&country=(none)", "null|null").Has("left_out.0", `{"metric":"cost","unplaced_cost":150}`)
	m.Want(march+"group_by=creative&campaign=spring&event=cost,installs,cpi", "(none)|150|3|null", "video|null|1|null").Has("totals.cpi", 37.5)
	m.spend(cost(23, "meta", "spring", 900, "currency", "TWD"))
	m.Want(march+"group_by=none&event=cost", "150").Has("left_out.0.unconverted_cost.0.amount", 900)
	m.Owner.Get("reports/campaigns?"+march).Has("data.0.name", "spring").Has("data.0.payback", "cannot_tell")
}

func TestCohortsWhoseRowsAreGoneLeaveBothSidesOfROAS(t *testing.T) {
	testenv.Slow(t, "lives through many days")
	t.Parallel()
	m := workedMarket(t, "RETENTION_DAYS=30")
	m.goTo(13+30, 12)
	m.Run("rollups")
	m.Run("daily")
	// The installs of the 13th are gone, and their 60 with them: (15 + 25) / (40 + 50).
	m.Want(march+"group_by=campaign&campaign=spring&event=installs,cost,cpi,roas_d7", "spring|4|150|37.5|0.4444").
		Has("cohorts.0.start", "2030-03-14").Has("cohorts.0.days_not_kept", 1).Has("window.partial", true)
	// What is kept has brought 40 for 30, which says nothing of the 60 before.
	m.spend(cost(14, "meta", "spring", 20, "adgroup", "old"), cost(22, "meta", "spring", 10, "adgroup", "young"))
	m.Owner.Get("reports/campaigns?"+march).Has("data.0.figures.cost", 90).Has("data.0.payback", "cannot_tell")
	m.Owner.Get("reports/campaigns?start=2030-03-14").Has("data.0.payback", "paid_back")
	m.Get("interval=today&compare_start=2030-03-12&compare_end=2030-03-12&event=installs").Has("previous.partial", true)
}

func TestTheCampaignsScreenSaysWhatPaysBack(t *testing.T) {
	testenv.Slow(t, "lives through many days")
	t.Parallel()
	m := workedMarket(t)
	m.buy(m.install("g", "utm_source=google&dec_campaign=brand"), 8)
	m.install("h", "utm_source=tiktok&dec_campaign=brand")
	m.install("i", "dec_campaign=-a,b") // its link names no network
	m.spend(cost(25, "google", "brand", 5), cost(25, "tiktok", "brand", 20), cost(13, "podcast", "-a,b", 30), cost(13, "meta", "=Lost", 7))
	m.Settle()

	var answer struct {
		Data []struct {
			Name, Payback string
			Networks      []string
			Figures       struct{ CPI float64 }
		}
	}
	m.Owner.Get("reports/campaigns").Want(http.StatusOK).Has("totals.figures.cost", 212).Has("totals.figures.installs", 9).Decode(&answer)
	const want = "[{spring paid_back [meta] {37.5}} {-a,b not_yet [podcast] {30}} {brand too_early [tiktok] {20}} " +
		"{=Lost no_match [meta] {0}} {brand paid_back [google] {5}} {news no_cost [mail] {0}} {(organic) no_cost [] {0}}]"
	if got := fmt.Sprint(answer.Data); got != want {
		t.Errorf("the campaigns are\n%s, not\n%s", got, want)
	}
	m.Owner.Get("reports/campaigns?sort=-name&limit=1").Has("data.0.name", "spring").Has("truncated", true)
	m.Owner.Get("reports/campaigns?sort=payback").Has("data.1.payback", "paid_back")
	for _, query := range []string{"sort=colour", "colour=red", "compare=previous"} {
		m.Owner.Get("reports/campaigns?"+query).WantError(http.StatusBadRequest, "invalid_request")
	}

	owner := pagetest.Enter(t, m.Node, auth.Recipient{Username: "orchard"})
	follow := func(page pagetest.Page, pattern string) pagetest.Page {
		return owner.Get(html.UnescapeString(page.Find(`href="([^"]+)"` + pattern)))
	}
	page := owner.Get("/dashboard/orchard/campaigns?"+march).
		Says(http.StatusOK, "7 paid installs", "Day 7: installs of 13 Mar to 17 Mar.", "Day 30: no installs count yet.", "Break-even")
	follow(page, ` aria-label="Map =Lost`).Says(http.StatusOK, "=Lost")
	follow(page, ` title="-a,b"`).Says(http.StatusOK, "<h1>-a,b</h1>", "€0.00 so far, for €30.00 spent")
	adgroups := follow(page, ` title="spring"`).Says(http.StatusOK, "€170.00 so far, for €150.00 spent", "0.58×").Omits("=Lost")
	follow(adgroups, ` title="young"`).Says(http.StatusOK, "video", "€110.00 of cost is not broken down this way")
	if file := follow(page, ` download`).Body; !strings.HasPrefix(file, "\uFEFFcampaign,networks,payback,cost,") ||
		!strings.Contains(file, "\r\n'=Lost,meta,no_match,7,0,0,,") || !strings.HasSuffix(file, ",EUR\r\n") {
		t.Errorf("the file is:\n%s", file)
	}
	owner.Get("/dashboard/orchard/campaigns?campaign=news").Says(http.StatusOK, "Add what your ads cost", "Revenue per install")
	owner.Get("/dashboard/orchard/campaigns?range=365d").Says(http.StatusOK, "Break-even").Omits("rows that are kept")
	owner.Get("/dashboard/orchard/campaigns?range=24h").Says(http.StatusOK, "counted by the day")
	owner.Get("/dashboard/orchard/overview/breakdown?by=campaign&event=cpi,roas_d7&sort=-cpi&"+march).
		Says(http.StatusOK, "€37.50", `0.75×<span class="partly">*`, "Day 7: installs of 13 Mar to 17 Mar.")
}

func TestTotalsCountAPayerOrATaggedLinkOnce(t *testing.T) {
	t.Parallel()
	m := market{reporttest.Start(t), new(int)}
	m.Owner.Put("links/pears", object{"tags": []string{"fruit", "sale"}}).Want(http.StatusOK)
	m.goTo(13, 10)
	install := m.install("a", "x=1")
	m.buy(install, 4)
	m.goTo(14, 10)
	m.buy(install, 6)
	m.Send(install, object{"type": "custom", "event_name": "level_up"}, reporttest.Refund(1, 1))
	m.goTo(15, 10)

	const both = "start=2030-03-13&end=2030-03-14&"
	m.Want(both+"event=purchases,payers,events&sort=-time", "2030-03-14|1|1|3", "2030-03-13|1|1|1").
		Has("totals", `{"purchases":2,"payers":1,"events":4}`)
	m.Want(both+"group_by=tag&event=revenue,clicks", "fruit|9|1", "sale|9|1").Has("totals", `{"revenue":9,"clicks":1}`)
	m.Want(both+"group_by=none&event=events,installs&event_name=level_up", "1|null")
	m.Want(both+"group_by=none&event=proceeds,trials", "null|0").Has("left_out.0.without_proceeds", 3)

	m.Owner.Get("reports/cohorts?event_name=level_up").WantError(http.StatusBadRequest, "invalid_request")
	m.install("b", "")
	m.Settle()
	m.Owner.Get("reports/cohorts?interval=24h").Has("devices", 1).Has("day_1.whole", 0)

	const compared = "start=2030-03-14&end=2030-03-14&compare=previous&event=revenue"
	m.Want(compared+"&group_by=link", "pears|5").Has("window.comparison.start", "2030-03-13").
		Has("previous.data", `[{"link":"pears","revenue":4}]`).Has("previous.totals.revenue", 4)
	m.Owner.Get("analytics?event=clicks&sort=revenue").WantError(http.StatusBadRequest, "invalid_request")
	owner := pagetest.Enter(t, m.Node, auth.Recipient{Username: "orchard"})
	owner.Get("/dashboard/orchard/overview/breakdown?"+compared).Says(http.StatusOK, "25%", "Compared with 13 Mar 2030")
	owner.Get("/dashboard/orchard/overview/breakdown.csv?"+compared).Says(http.StatusOK, "previous_revenue,currency\r\npears,5,4,EUR")
}

func TestEachOfTwoAppsHasItsOwnFigures(t *testing.T) {
	t.Parallel()
	m := market{reporttest.Start(t), new(int)}
	cider := m.Owner.Post("apps", object{"name": "Cider", "android_package": "com.orchard.cider"}).Want(http.StatusCreated).Field("id")
	m.Owner.Post("links", object{"slug": "cider", "app_id": cider}).Want(http.StatusCreated)
	m.buy(m.Install("phone", m.Tap("cider", reporttest.Began, "")), 4)
	m.buy(m.install("tablet", "x=1"), 3)
	organic := object{"device_id": "watch", "os": "android", "package_name": "com.orchard.cider"}
	m.buy(m.SDK.Post("app-installs", organic).Want(http.StatusOK).Field("install_id"), 1)
	for range 2 {
		m.Want("group_by=app&event=installs,revenue,clicks", cider+"|2|5|1|100", m.AppID+"|1|3|1|100")
		m.Want("group_by=link&event=revenue&app="+cider, "cider|4", "(organic)|1")
		m.Advance(day)
		m.Run("rollups")
	}
}
