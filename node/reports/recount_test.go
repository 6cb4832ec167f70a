package reports_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv/reporttest"
)

// tally is what one raw row adds to a metric, with the row's value in each dimension that it has.
type tally struct {
	metric string
	amount money.Amount
	at     int64
	values map[string]string
}

// recount works the figures out from the raw rows, with none of the product's SQL.
type recount struct {
	taps, installs, links, ads map[string]reporttest.RawRow
	origins                    map[string]reporttest.RawRow // by event and role
	firstTouch                 bool
	tallies                    []tally
}

func rawRowsBy(column string, rows []reporttest.RawRow) map[string]reporttest.RawRow {
	found := map[string]reporttest.RawRow{}
	for _, row := range rows {
		found[row[column]] = row
	}
	return found
}

func recountRows(o reporttest.Orchard, currency string, firstTouch bool) []tally {
	c := recount{
		taps: rawRowsBy("id", o.RawRows("clicks")), installs: rawRowsBy("id", o.RawRows("app_installs")),
		links: rawRowsBy("seq", o.RawRows("links")), ads: rawRowsBy("seq", o.RawRows("ad_campaigns")),
	}
	c.firstTouch, c.origins = firstTouch, map[string]reporttest.RawRow{}
	for _, origin := range o.RawRows("event_origins") {
		c.origins[origin["event_seq"]+origin["role"]] = origin
	}
	for id, tap := range c.taps {
		values := c.behind(tap["link_seq"], id)
		values["device"] = cmp.Or(tap["device_type"], "other")
		c.add("clicks", money.Unit, tap.Number("clicked_at"), values)
	}
	for _, install := range c.installs {
		if isFirstInstall(install) {
			c.add("installs", money.Unit, install.Number("created_at"), c.ofInstall(install))
		} else if install["is_reinstall"] == "1" {
			c.add("reinstalls", money.Unit, install.Number("created_at"), c.ofInstall(install))
		}
	}
	for _, open := range o.RawRows("app_opens") {
		values := c.behind(open["link_seq"], open["click_id"])
		values["device"], values["app_version"] = cmp.Or(strings.ToLower(open["os"]), "other"), open["app_version"]
		c.add("opens", money.Unit, open.Number("created_at"), values)
	}
	for _, event := range o.RawRows("events") {
		c.addEvent(event, currency)
	}
	return c.tallies
}

func isFirstInstall(install reporttest.RawRow) bool {
	return install["is_reinstall"] == "0" && install["install_state"] != "update"
}

func (c *recount) add(metric string, amount money.Amount, at int64, values map[string]string) {
	c.tallies = append(c.tallies, tally{metric, amount, at, values})
}

func (c *recount) addEvent(event reporttest.RawRow, currency string) {
	install := c.installs[event["install_id"]]
	values := c.behind(event["matched_link_seq"], event["matched_click_id"])
	c.addAd(values, event["ad_campaign_seq"])
	first := c.origins[event["seq"]+"first"]
	if first != nil && (c.firstTouch || event["by_customer"] == "1") {
		values = c.ofInstall(first)
	} else if values["match_source"] = install["match_source"]; event["matched_link_seq"] == "" {
		values["match_source"] = "(organic)"
	}
	if !c.firstTouch && event["open_link_seq"] != "" && event.Number("open_age") <= (12*time.Hour).Milliseconds() {
		values = c.behind(event["open_link_seq"], event["open_click_id"])
		values["match_source"] = ""
	}
	values["device"], values["app_version"] = cmp.Or(event["platform"], "other"), install["app_version"]
	values["country"] = cmp.Or(install["country"], values["country"])
	values["event_name"] = event["event_name"]
	values["event_source"] = cmp.Or(event["source"], "app")
	values["reported_by"] = cmp.Or(event["reported_by"], values["event_source"])

	switch event["type"] {
	case "lead":
		c.add("leads", money.Unit, event.Number("created_at"), values)
	case "conversion":
		sign := map[string]money.Amount{"purchase": 1, "refund": -1}[event["transaction_type"]]
		net := sign * money.Amount(event.Number("revenue")) / reporttest.PerEuro[event["currency"]] * reporttest.PerEuro[currency]
		c.add("revenue", net, event.Number("created_at"), values)
		if home := c.origins[event["seq"]+"cohort"]; home != nil {
			c.add("ltv", net, home.Number("began_at"), c.ofInstall(home))
		} else if isFirstInstall(install) && event["source"] != "web" {
			c.add("ltv", net, install.Number("created_at"), c.ofInstall(install))
		}
	}
}

func (c *recount) ofInstall(install reporttest.RawRow) map[string]string {
	values := c.behind("", "")
	if values["match_source"] = "(organic)"; install["matched"] == "1" {
		values = c.behind(install["matched_link_seq"], install["matched_click_id"])
		values["match_source"] = install["match_source"]
	}
	c.addAd(values, install["ad_campaign_seq"])
	values["device"], values["app_version"] = install["os"], install["app_version"]
	values["country"] = cmp.Or(install["country"], values["country"])
	return values
}

func (c *recount) addAd(values map[string]string, seq string) {
	ad := c.ads[seq]
	if ad == nil {
		return
	}
	for dimension := range values {
		if !slices.Contains([]string{"link", "tag", "app", "match_source"}, dimension) {
			values[dimension] = ad[dimension]
		}
	}
	values["utm_source"] = strings.ToLower(ad["utm_source"])
}

// behind returns the values that a row takes from its link and its tap.
func (c *recount) behind(linkSeq, clickID string) map[string]string {
	link, tap := c.links[linkSeq], c.taps[clickID]
	var params map[string]string
	_ = json.Unmarshal([]byte(tap["link_params"]), &params) // NULL has none
	values := map[string]string{
		"link": link["slug"], "campaign": params["campaign"], "adgroup": params["adgroup"], "creative": params["creative"],
		"os_version": strings.TrimSuffix(tap["os_major"]+"."+tap["os_minor"], "."),
	}
	for _, column := range strings.Fields(`utm_source utm_medium utm_campaign utm_term utm_content
		country region city browser referrer os lang routing_rule cta`) {
		values[column] = tap[column]
	}
	values["utm_source"] = strings.ToLower(tap["utm_source"])
	values["network"] = cmp.Or(params["network"], strings.ReplaceAll(values["utm_source"], "facebook", "meta"))
	if values["campaign"] = cmp.Or(values["campaign"], tap["utm_campaign"]); tap == nil {
		values["campaign"] = link["campaign"]
	}
	values["tag"], values["app"] = "", reporttest.TheApp
	if link == nil {
		for dimension := range values {
			values[dimension] = "(organic)"
		}
		values["country"], values["app"] = "", reporttest.TheApp
	}
	return values
}

func addUp(tallies []tally, dimension string, byDay bool, zone *time.Location) map[reporttest.FigureKey]money.Amount {
	sums := map[reporttest.FigureKey]money.Amount{}
	for _, row := range tallies {
		if value, has := row.values[dimension]; has {
			key := reporttest.FigureKey{Value: cmp.Or(value, "(none)"), Metric: row.metric}
			if byDay {
				key.Date = time.UnixMilli(row.at).In(zone).Format(time.DateOnly)
			}
			sums[key] += row.amount
		}
	}
	for key, sum := range sums {
		if key.Metric == "ltv" {
			installs := sums[reporttest.FigureKey{Date: key.Date, Value: key.Value, Metric: "installs"}] / money.Unit
			sums[key] = money.Amount(math.Round(float64(sum) / float64(installs)))
		}
	}
	maps.DeleteFunc(sums, func(_ reporttest.FigureKey, sum money.Amount) bool { return sum == 0 })
	return sums
}

// wantRecounted asks for each dimension in one of the shapes and zones that a report can have.
func wantRecounted(o reporttest.Orchard, currency string, random *rand.Rand) {
	o.T.Helper()
	kolkata, err := time.LoadLocation("Asia/Kolkata")
	o.Check(err)
	tallies := map[string][]tally{"latest_open": recountRows(o, currency, false), "first_touch": recountRows(o, currency, true)}
	for _, dimension := range reports.Dimensions() {
		byDay, zone := random.IntN(2) == 0, []*time.Location{time.UTC, kolkata}[random.IntN(2)]
		for attribution, rows := range tallies {
			got := o.FiguresBy(string(dimension), byDay, zone, "attribution="+attribution)
			if want := addUp(rows, string(dimension), byDay, zone); !maps.Equal(got, want) {
				o.T.Fatalf("%s by %s in %s at %s:\nreported  %v\nrecounted %v", attribution, dimension, zone, o.Now(), got, want)
			}
		}
	}
}

func TestEveryMetricByEveryDimensionEqualsACountOfTheRawRows(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			h, random, currency := reporttest.BeginHistory(t, seed), rand.New(rand.NewPCG(seed, 1)), "EUR"
			for step := range 100 {
				h.Step()
				h.DeliverAtRandom(random, random.IntN(40))
				switch random.IntN(25) {
				case 0, 1, 2:
					h.Run("rollups")
				case 3:
					currency = []string{"EUR", "USD", "JPY"}[random.IntN(3)]
					h.Owner.Put("settings/currency", object{"currency": currency}).Want(http.StatusOK)
				}
				if step%33 == 32 {
					wantRecounted(h.Orchard, currency, random)
				}
			}
			h.Run("rollups")
			h.DeliverAtRandom(random, 0) // into days that are built
			wantRecounted(h.Orchard, currency, random)
			h.AddOpen() // alone, since another late record could have its day rebuilt
			h.Advance(day)
			h.Run("rollups")
			h.DeliverAtRandom(random, 0)
			wantRecounted(h.Orchard, currency, random)
			h.Run("rollups")
			wantRecounted(h.Orchard, currency, random)
			if stored := h.Count(`SELECT count(*) FROM clicks`); stored != int64(h.Clicks) {
				t.Errorf("%d clicks are stored, and people made %d", stored, h.Clicks)
			}
			if h.Count(`SELECT count(*) FROM report_blocks`) == 0 {
				t.Error("no day was built")
			}
		})
	}
}
