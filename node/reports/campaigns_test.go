package reports_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/clicks"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
	"tapline/testenv/sdktest"
)

const winterOnReddit = "utm_source=Reddit&utm_medium=CPC&utm_campaign=Winter"

// inSweden places one address, and no other.
type inSweden struct{}

const swedish = "203.0.113.46"

func (inSweden) Locate(address netip.Addr, into *clicks.Network) {
	if address.String() == swedish {
		into.Country = "SE"
	}
}

func startWithPlaces(t *testing.T, settings ...string) reporttest.Orchard {
	testenv.Slow(t, "builds rollups")
	t.Parallel()
	o := reporttest.Start(t, settings...)
	o.Visitors.Locator = inSweden{}
	return o
}

func installInSweden(o reporttest.Orchard, device, referrer string) string {
	return o.SDK.With("X-Forwarded-For", swedish).
		Post("app-installs", object{"device_id": device, "os": "android", "install_referrer": referrer}).
		Want(http.StatusOK).Field("install_id")
}

func TestAnAdsInstallsAndWhatTheyEarn(t *testing.T) {
	o := startWithPlaces(t)
	o.Owner.Post("events", object{"device_id": "ada", "events": []object{reporttest.Purchase(1, 5)}}).Want(http.StatusOK)
	o.Settle()
	ada := installInSweden(o, "ada", winterOnReddit)
	o.Send(ada, object{"type": "identify", "customer_id": "ada"})
	bob := installInSweden(o, "bob", "")
	o.Send(bob, reporttest.Purchase(2, 3))
	o.Settle()
	o.SDK.Post("app-installs/"+bob+"/claim", object{"install_referrer": "gclid=Cj0KCQ"}).Want(http.StatusOK)
	installInSweden(o, "eve", "utm_source=google-play&utm_medium=organic")
	o.Install("kim", o.Tap("pears", o.Clock(), "DE"))
	installInSweden(o, "lee", "dtg_click="+o.Tap("pears", o.Clock(), "DE"))
	o.Settle()

	for _, want := range [][2]string{{"installs", ",SE,reddit,Winter,,,Reddit,CPC,Winter,,"}, {"events", ",SE,google,,,,,,,,"}} {
		if file := o.Owner.Get("export.csv?data=" + want[0]).Body; !strings.Contains(file, want[1]) {
			t.Errorf("the %s lack %s:\n%s", want[0], want[1], file)
		}
	}
	if export := o.Owner.Get("customers/ada/export").Body; !strings.Contains(export, `"network":"reddit"`) {
		t.Errorf("her export lacks her campaign: %s", export)
	}
	for _, step := range []func(){
		func() {},
		func() { o.Advance(day); o.Run("rollups") },
		func() { o.Owner.Delete("customers/ada").Want(http.StatusOK) },
		func() { o.Advance(3 * day); o.Run("unused-campaigns") },
		func() { o.Exec(`UPDATE rollup_state SET through_day = 0`); o.Run("rollups") },
	} {
		step()
		const metrics = "&event=installs,leads,revenue"
		o.Want("group_by=network"+metrics, "(none)|2|0|0", "reddit|1|1|5", "google|1|0|3", "(organic)|1|0|0")
		o.Want("group_by=country"+metrics, "SE|4|1|8", "DE|1|0|0")
		o.Want("group_by=link"+metrics, "(organic)|3|1|8", "pears|2|0|0")
		o.Want("group_by=campaign&network=reddit,Google&event=installs,ltv", "Winter|1|5", "(none)|1|3")
		o.Want("group_by=utm_medium&utm_source=REDDIT"+metrics, "cpc|1|1|5")
	}
}

func TestTheOverviewNamesAnAdByItsCampaignAndNetwork(t *testing.T) {
	o := startWithPlaces(t)
	app := o.Owner.Get("apps").Field("data.0.id")
	o.Owner.Put("apps/"+app, object{"meta_decryption_key": sdktest.MetaKey}).Want(http.StatusOK)
	for range 2 {
		installInSweden(o, "ada", sdktest.MetaReferrer())
	}
	installInSweden(o, "bob", "gclid=Cj0KCQ")
	installInSweden(o, "eve", winterOnReddit)
	o.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears?utm_source=reddit&utm_campaign=Winter")
	for _, step := range []func(){
		o.Settle,
		func() { o.Advance(day); o.Run("rollups") },
		func() { o.Owner.Delete("devices/ada").Want(http.StatusOK) },
	} {
		step()
		week := spanOf(o.Node, "")
		shown := testenv.Must(o.Reports.Overview(t.Context(), week.Account, week.Scope))
		var got []string
		for _, line := range slices.Concat(shown.Campaigns.Lines, shown.Networks.Lines) {
			got = append(got, fmt.Sprint(line.Value, " ", line.Clicks, line.Installs, line.Reinstalls))
		}
		want := []string{"Winter 0 2 1", "(none) 0 1 0", "all pears 1 0 0", "reddit 1 1 0", "meta 0 1 1", "google 0 1 0"}
		if !slices.Equal(got, want) {
			t.Errorf("the campaigns and sources are %q, want %q", got, want)
		}
	}
}

func TestTheCustomersPageHasAnAdsCampaignAndTheInstallsCountry(t *testing.T) {
	o := startWithPlaces(t)
	o.Send(installInSweden(o, "ada", "gclid=Cj0KCQ&gad_campaignid=77"), object{"type": "identify", "customer_id": "ada"})
	owner := pagetest.Enter(t, o.Node, auth.Recipient{Username: "orchard"})
	owner.Get("/dashboard/orchard/customers").Says(http.StatusOK, "77 (google)", "Sweden")
}

func TestASourceIsOneRowAndTellsItsNetwork(t *testing.T) {
	o := startWithPlaces(t)
	for _, query := range []string{
		"utm_source=LinkedIn", "utm_source=linkedin", "utm_source=%C3%89COLE", "utm_source=%C3%A9cole", "utm_source=Instagram",
	} {
		o.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears?" + query)
	}
	installInSweden(o, "ada", "")
	want := func(networks ...string) {
		t.Helper()
		o.Want("group_by=utm_source&event=clicks&utm_source=-(none)", "linkedin|2", "école|2", "instagram|1")
		o.Want("group_by=none&event=clicks&utm_source=LINKEDIN,%C3%89cole", "4")
		o.Want("group_by=network&event=clicks", networks...)
	}
	want("linkedin|2", "école|2", "meta|1")
	o.WantCount(1, `SELECT count(*) FROM clicks WHERE utm_source = 'LinkedIn'`)
	o.Advance(day)
	o.Run("rollups")
	want("linkedin|2", "école|2", "meta|1")
	o.Want("group_by=country&event=installs", "SE|1")

	o.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears?gclid=Cj0KCQ")
	want("linkedin|2", "école|2", "google|1", "meta|1")
	o.WantCount(0, `SELECT count(*) FROM clicks WHERE link_params LIKE '%Cj0KCQ%'`)
}

func TestInstallsOfThePreviousReleaseGetTheirCampaigns(t *testing.T) {
	o := startWithPlaces(t, "STORE_RAW_IP=1")
	o.Send(installInSweden(o, "ada", ""), reporttest.Purchase(1, 5))
	installInSweden(o, "bob", "")
	o.Exec(`UPDATE app_installs SET country = NULL, install_referrer = iif(device_id = 'ada', ?, NULL)`, winterOnReddit)
	o.Exec(`UPDATE app_installs SET asa_status = 'resolved', asa_attribution = '{"campaign_id":7,"ad_group_id":8,"ad_id":-1}'
		WHERE device_id = 'bob'`)
	o.Advance(day)
	o.Run("rollups")
	o.Want("group_by=network&event=installs,revenue", "(organic)|2|5")

	o.QueueUpgrade("0126_meta_keys")
	o.Want("group_by=network&event=installs,revenue", "reddit|1|5", "apple_search_ads|1|0")
	o.Want("group_by=adgroup&campaign=7&event=installs", "8|1")
	o.Want("group_by=country&event=installs,revenue", "SE|2|5")
}

func TestACampaignGoesWithTheLastRowThatNamesIt(t *testing.T) {
	o := startWithPlaces(t, "RETENTION_DAYS=30")
	o.Send(installInSweden(o, "ada", "utm_source=bought"), reporttest.Purchase(1, 5))
	installInSweden(o, "bob", "utm_source=looked")
	o.Advance(40 * 24 * time.Hour)
	for _, job := range []string{"rollups", "sweep", "unused-campaigns"} {
		o.Run(job)
	}
	o.WantRows("network", "ad_campaigns", "bought")
}
