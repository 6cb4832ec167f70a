// Package figures_test checks every figure against a naive count of the raw rows.
package figures_test

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"tapline/storage/money"
	"tapline/testenv/reporttest"
)

const day = 24 * time.Hour

// tally is what one raw row adds to a metric, with the row's value in each dimension that it has.
type tally struct {
	metric string
	amount money.Amount
	at     int64 // for a cohort's metric, the time of the install
	values map[string]string

	payer string
	age   int // in UTC days after the install
}

// recount works the figures out from the raw rows, with none of the product's SQL.
type recount struct {
	taps, installs, links, ads map[string]reporttest.RawRow
	origins                    map[string]reporttest.RawRow // by event and role
	activeDays                 map[string][]int64           // by device
	app                        string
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
	c.app = o.RawRows("apps")[0]["id"]
	c.firstTouch, c.origins = firstTouch, map[string]reporttest.RawRow{}
	for _, origin := range o.RawRows("event_origins") {
		c.origins[origin["event_seq"]+origin["role"]] = origin
	}
	c.activeDays = map[string][]int64{}
	for table, at := range map[string]string{"device_days": "day", "app_opens": "created_at", "events": "created_at"} {
		for _, row := range o.RawRows(table) {
			c.activeDays[row["device_id"]] = append(c.activeDays[row["device_id"]], row.Number(at)/day.Milliseconds())
		}
	}
	for id, tap := range c.taps {
		values := c.behind(tap["link_seq"], id)
		values["device"] = cmp.Or(tap["device_type"], "other")
		c.add("clicks", money.Unit, tap.Number("clicked_at"), values)
	}
	for _, install := range c.installs {
		if isFirstInstall(install) {
			c.addFirstInstall(install)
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
	c.tallies = append(c.tallies, tally{metric: metric, amount: amount, at: at, values: values})
}

func (c *recount) last() *tally { return &c.tallies[len(c.tallies)-1] }

func (c *recount) addFirstInstall(install reporttest.RawRow) {
	at, values := install.Number("created_at"), c.ofInstall(install)
	c.add("installs", money.Unit, at, values)
	c.add("cohort", money.Unit, at, values)
	if install["matched"] == "1" {
		c.add("matched_installs", money.Unit, at, values)
	}
	for _, active := range slices.Compact(slices.Sorted(slices.Values(c.activeDays[install["device_id"]]))) {
		if age := active - at/day.Milliseconds(); age > 0 {
			c.add("active", money.Unit, at, values)
			c.last().age = int(age)
		}
	}
}

// addEvent counts every event by its latest open, whatever earns leads and payments.
func (c *recount) addEvent(event reporttest.RawRow, currency string) {
	at, values := event.Number("created_at"), c.ofEvent(event, c.firstTouch)
	c.add("events", money.Unit, at, c.ofEvent(event, false))
	if event["type"] == "lead" {
		c.add("leads", money.Unit, at, values)
	}
	sign := map[string]money.Amount{"purchase": 1, "refund": -1}[event["transaction_type"]]
	net := func(column string) money.Amount {
		return sign * money.Amount(event.Number(column)) / reporttest.PerEuro[event["currency"]] * reporttest.PerEuro[currency]
	}
	if event["trial"] == "started" {
		c.add("trials", money.Unit, at, values)
	}
	if sign == 0 || net("revenue") == 0 {
		return
	}
	c.add("revenue", net("revenue"), at, values)
	c.add("proceeds", net("proceeds"), at, values)
	if sign > 0 {
		c.add("purchases", money.Unit, at, values)
		c.add("payers", money.Unit, at, values)
		c.last().payer = event["customer_id"]
	}
	if home, install := c.origins[event["seq"]+"cohort"], c.installs[event["install_id"]]; home != nil {
		c.add("cohort_revenue", net("revenue"), home.Number("began_at"), c.ofInstall(home))
	} else if install != nil && isFirstInstall(install) && event["source"] != "web" {
		c.add("cohort_revenue", net("revenue"), install.Number("created_at"), c.ofInstall(install))
	}
	c.last().age = int(max(0, at/day.Milliseconds()-c.last().at/day.Milliseconds()))
}

func (c *recount) ofEvent(event reporttest.RawRow, firstTouch bool) map[string]string {
	install := c.installs[event["install_id"]]
	values := c.behind(event["matched_link_seq"], event["matched_click_id"])
	c.addAd(values, event["ad_campaign_seq"])
	first := c.origins[event["seq"]+"first"]
	if first != nil && (firstTouch || event["by_customer"] == "1") {
		values = c.ofInstall(first)
	} else if values["match_source"] = install["match_source"]; event["matched_link_seq"] == "" {
		values["match_source"] = "(organic)"
	}
	if !firstTouch && event["open_link_seq"] != "" && event.Number("open_age") <= (12*time.Hour).Milliseconds() {
		values = c.behind(event["open_link_seq"], event["open_click_id"])
		values["match_source"] = ""
	}
	values["device"], values["app_version"] = cmp.Or(event["platform"], "other"), install["app_version"]
	values["country"] = cmp.Or(install["country"], values["country"])
	values["event_name"] = event["event_name"]
	values["event_source"] = cmp.Or(event["source"], "app")
	values["reported_by"] = cmp.Or(event["reported_by"], values["event_source"])
	return values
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
	var tags []string
	_ = json.Unmarshal([]byte(strings.ToLower(link["tags"])), &tags) // NULL has none
	values["tag"], values["app"] = strings.Join(tags, "\n"), c.app
	if link == nil {
		for dimension := range values {
			values[dimension] = "(organic)"
		}
		values["country"], values["app"] = "", c.app
	}
	return values
}
