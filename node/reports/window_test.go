package reports_test

import (
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/node/reports"
	"tapline/storage/accounts"
	storedreports "tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/pagetest"
	"tapline/testenv/reporttest"
)

func TestARangeAndItsComparisonNameTheirDates(t *testing.T) {
	// It is Tuesday, 11:01, two days after the clocks went forward.
	account := accounts.Account{TimeZone: "America/New_York"}
	for query, want := range map[string]string{
		"":                                "6 Mar to 12 Mar 2030 | 27 Feb to 5 Mar 2030, until 11:01",
		"range=today":                     "12 Mar 2030 | 11 Mar 2030, until 11:01",
		"range=today&tz=Asia/Tokyo":       "13 Mar 2030 | 12 Mar 2030, until 00:01",
		"range=yesterday":                 "11 Mar 2030 | 10 Mar 2030",
		"interval=24h":                    "11 Mar, 12:00 to 12 Mar 2030, 12:00 | 10 Mar, 12:00 to 11 Mar 2030, 11:01",
		"range=this_week":                 "11 Mar to 12 Mar 2030 | 4 Mar to 5 Mar 2030, until 11:01",
		"range=last_week":                 "4 Mar to 10 Mar 2030 | 25 Feb to 3 Mar 2030",
		"range=this_month":                "1 Mar to 12 Mar 2030 | 1 Feb to 12 Feb 2030, until 11:01",
		"range=last_month":                "1 Feb to 28 Feb 2030 | 1 Jan to 31 Jan 2030",
		"range=last_quarter":              "1 Oct to 31 Dec 2029 | 1 Jul to 30 Sep 2029",
		"range=this_year":                 "1 Jan to 12 Mar 2030 | 1 Jan to 12 Mar 2029, until 11:01",
		"range=all":                       "Up to 12 Mar 2030",
		"compare=none":                    "6 Mar to 12 Mar 2030",
		"compare=last_year":               "6 Mar to 12 Mar 2030 | 6 Mar to 12 Mar 2029, until 11:01",
		"start=2031-01-01&end=2031-01-02": "1 Jan to 2 Jan 2031",
		"start=2030-03-11&end=2030-03-17": "11 Mar to 17 Mar 2030 | 4 Mar to 5 Mar 2030, until 11:01",

		"start=2028-02-29&end=2028-02-29&compare=last_year":           "29 Feb 2028 | 28 Feb 2027",
		"range=today&compare_start=2030-03-10&compare_end=2030-03-10": "12 Mar 2030 | 10 Mar 2030, until 11:01",
		"compare_start=2029-12-24&compare_end=2030-01-02":             "6 Mar to 12 Mar 2030 | 24 Dec 2029 to 2 Jan 2030",
	} {
		params := testenv.Must(url.ParseQuery(query))
		w := testenv.Must(reports.ParseWindow(params, account, reporttest.Began, reports.Usual{Interval: "7d", Compares: true}))
		got := w.Words()
		if other, compares := w.Compared(); compares {
			got += " | " + other.Words()
		}
		if got != want {
			t.Errorf("%q is %q, want %q", query, got, want)
		}
	}
}

func TestAFilterCanNameAnyValue(t *testing.T) {
	for _, exclude := range []bool{false, true} {
		filter := storedreports.Filter{Dimension: "campaign", Exclude: exclude, Values: []string{"-50%", "Spring, US", `a\`, `b\,c`, "(none)"}}
		params := url.Values{"campaign": {reports.FilterParameter(filter)}}
		got := testenv.Must(reports.ParseScope(params, accounts.Account{}, reporttest.Began, reports.Usual{Interval: "7d"})).Filters
		if len(got) != 1 || got[0].Exclude != exclude || !slices.Equal(got[0].Values, filter.Values) {
			t.Errorf("%s is read as %+v", params, got)
		}
	}
}

func TestTheAccountsZoneCutsTheDaysOfEveryReport(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	o.Tap("pears", time.Date(2030, 3, 12, 2, 0, 0, 0, time.UTC), "DE") // the evening before, in New York
	o.Want("interval=today&event=clicks", "2030-03-12|1").Has("window.tz", "UTC")
	for _, zone := range []string{"Mars/Olympus", "Local", "localtime", "../UTC"} {
		o.Owner.Put("account", object{"time_zone": zone}).WantError(http.StatusBadRequest, "invalid_request")
	}
	o.Owner.Put("account", object{"time_zone": "America/New_York"}).Want(http.StatusOK).Has("time_zone", "America/New_York")
	o.Owner.Put("account", object{"allowed_redirect_hosts": []string{"a.example"}}).Has("time_zone", "America/New_York")
	o.WantCount(2, `SELECT count(*) FROM audit_events WHERE action = 'account.updated'`)

	o.Want("interval=yesterday&event=clicks", "2030-03-11|1").Has("window.tz", "America/New_York")
	o.Want("interval=yesterday&event=clicks&tz=UTC", "2030-03-11|0")
	if file := o.Owner.Get("export.csv?data=clicks&interval=yesterday").Want(http.StatusOK).Body; !strings.Contains(file, "pears") {
		t.Errorf("yesterday's export is:\n%s", file)
	}
	owner := pagetest.Enter(t, o.Node, auth.Recipient{Username: "orchard"})
	owner.Get("/dashboard/orchard/overview?range=yesterday").Says(http.StatusOK, "11 Mar 2030, days in America/New_York", "<dt>Clicks<dd>1<")
	o.Owner.Put("account", object{"time_zone": nil}).Has("time_zone", "UTC")
}

func TestTheRangeAndFiltersGoFromScreenToScreen(t *testing.T) {
	_, _, owner := pagetest.Orchard(t)
	const overview = "/dashboard/orchard/overview"
	page := owner.Get(overview + "?range=last_week&campaign=-a&filter_by=country&filter_is=is&filter_value=germany")
	page = owner.Get(page.Header.Get("Location"))
	for _, screen := range []string{"Devices", "Match quality", "Links", "Installs", "Overview"} {
		address := page.Find(`href="([^"]+)"[^<>]*>(?:<svg.*?</svg>)??` + screen + `</a>`)
		page = owner.Get(html.UnescapeString(address)).
			Says(http.StatusOK, "Country is Germany", "Campaign is not a", `aria-current="true">Last week`)
	}
	owner.Get(html.UnescapeString(page.Find(`href="([^"]+)"\s+aria-label="Remove the filter: Country`))).
		Says(http.StatusOK, "Campaign is not a").Omits("Country is")
	owner.Get(overview+"?filter_by=colour&filter_value=red").Says(http.StatusBadRequest, "must be one of")
}
