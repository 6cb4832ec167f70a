package reports

import (
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// This file is the SQL for a row's value in each dimension. A value is text, or else
// a number that stands for "that of this link", so that editing a link changes no block.

// columns gives the SQL for each column of a row.
type columns func(name string) string

func columnsOf(prefix string) columns { return func(name string) string { return prefix + name } }

// tap gives the value of the tap behind a row, or NULL if there is no such tap.
type tap func(Dimension) string

// joinTap finds the tap with an id, for joinedTap.
func joinTap(alias, id string) []join {
	return []join{
		{alias, `clicks`, alias + `.id = ` + id + ` AND ` + alias + `.user_id = r.user_id`},
		joinSwept(alias, id),
	}
}

func joinSwept(alias, id string) join {
	swept := "swept_" + alias
	return join{swept, `swept_credits`, alias + `.seq IS NULL AND ` + swept + `.id = ` + id + ` AND ` + swept + `.user_id = r.user_id`}
}

func joinedTap(alias string) tap {
	return func(d Dimension) string {
		return `iif(` + alias + `.seq IS NULL, ` + keptTap("swept_"+alias+".kept")(d) + `, ` + clickValue(alias, d) + `)`
	}
}

func joinAd(alias, seq string) []join {
	return []join{{alias, `ad_campaigns`, alias + `.seq = ` + seq}}
}

// sentColumn is a click's value as it was sent.
func sentColumn(click string, d Dimension) string {
	switch {
	case slices.Contains(fromLinkParams, d):
		return jsonText(`coalesce(`+click+`.link_params, (SELECT params FROM erased_campaigns WHERE click_seq = `+click+`.seq))`, d)
	case d == "os_version":
		return click + `.os_major || coalesce('.' || ` + click + `.os_minor, '')`
	}
	return click + "." + string(d)
}

func clickValue(click string, d Dimension) string {
	return orNone(reported(d, func(d Dimension) string { return sentColumn(click, d) }))
}

// keptTap reads what tapToKeep wrote.
func keptTap(object string) tap {
	return func(d Dimension) string {
		value := reported(d, func(d Dimension) string { return jsonText(object, d) })
		return `iif(` + object + ` IS NULL, NULL, ` + orNone(value) + `)`
	}
}

func jsonText(object string, key Dimension) string {
	return `CAST(` + object + ` ->> '` + string(key) + `' AS TEXT)`
}

// reported turns the values that were sent into the one that reports show.
func reported(d Dimension, stored func(Dimension) string) string {
	switch {
	case d == Network:
		return `coalesce(` + stored(Network) + `, ` + clicks.NetworkOfSourceSQL(reported(UTMSource, stored)) + `)`
	case d == Campaign:
		return `coalesce(` + stored(Campaign) + `, ` + stored(UTMCampaign) + `)`
	case slices.Contains(caseless, d):
		return storage.LowerSQL(stored(d))
	}
	return stored(d)
}

func clickDimensions() map[Dimension]string {
	const link = "r.link_seq"
	sql := map[Dimension]string{Link: link, Tag: link, App: link, Device: orOther("r.device_type")}
	for _, d := range tapDimensions {
		sql[d] = clickValue("r", d)
	}
	return sql
}

// installDimensions takes the alias of the install's ad campaign.
func installDimensions(of columns, behind tap, ad string) map[Dimension]string {
	link := `iif(` + of("matched") + `, ` + of("matched_link_seq") + `, NULL)`
	return inherited(credit{link: link, ad: ad, country: of("country"), app: of("app_id")}, behind, map[Dimension]string{
		Device:      installs.PlatformSQL(of("os")),
		AppVersion:  orNone(of("app_version")),
		MatchSource: `iif(` + of("matched") + `, ` + orNone(of("match_source")) + `, '` + Organic + `')`,
	})
}

func openDimensions(behind tap) map[Dimension]string {
	return inherited(credit{link: "r.link_seq", country: "NULL", app: "NULL"}, behind, map[Dimension]string{
		Device: installs.PlatformSQL("r.os"), AppVersion: orNone("r.app_version"),
	})
}

// eventDimensions takes the condition under which the link that last opened the app earns an event.
func eventDimensions(reopened string, behind tap, ofInstall columns) map[Dimension]string {
	link := `iif(` + reopened + `, r.open_link_seq, r.matched_link_seq)`
	return inherited(credit{link: link, ad: "ad", country: ofInstall("country"), app: ofInstall("app_id")}, behind, map[Dimension]string{
		Device:      orOther("r.platform"),
		AppVersion:  orNone(ofInstall("app_version")),
		EventName:   orNone("r.event_name"),
		EventSource: `coalesce(r.source, 'app')`,
		ReportedBy:  activity.ReporterSQL("r"),
		MatchSource: `CASE WHEN ` + reopened + ` THEN '` + None + `' WHEN r.matched_link_seq IS NULL THEN '` + Organic + `'
			ELSE ` + orNone(ofInstall("match_source")) + ` END`,
	})
}

// credit is SQL for what earned a row, and where the row was. Any of it can be NULL,
// but ad is an alias, or empty.
type credit struct{ link, ad, country, app string }

// inherited gives a row the dimensions of its tap, or else of its ad campaign. With no tap stored, the link's
// own campaign and UTM values stand in.
func inherited(by credit, behind tap, own map[Dimension]string) map[Dimension]string {
	link := "coalesce(" + by.link + ", 0)"
	sql := map[Dimension]string{Link: link, Tag: link, App: "coalesce(" + by.app + ", " + link + ")"}
	for _, d := range tapDimensions {
		ofLink, ofAd := orNone(behind(d)), `'`+None+`'`
		if slices.Contains(campaignColumns, d) {
			ofLink, ofAd = `coalesce(`+behind(d)+`, `+by.link+`)`, orNone(adValue(by.ad, d))
		}
		sql[d] = `CASE WHEN ` + by.link + ` IS NOT NULL THEN ` + ofLink
		if by.ad != "" {
			sql[d] += ` WHEN ` + by.ad + `.seq IS NOT NULL THEN ` + ofAd
		}
		sql[d] += ` ELSE '` + Organic + `' END`
	}
	sql[Country] = orNone(by.country + `, iif(` + by.link + ` IS NULL, NULL, ` + behind(Country) + `)`)
	maps.Copy(sql, own)
	return sql
}

// adValue never takes the campaign from utm_campaign, in which Meta names one of its apps.
func adValue(ad string, d Dimension) string {
	if d == Network || d == Campaign {
		return ad + "." + string(d)
	}
	return reported(d, func(d Dimension) string { return ad + "." + string(d) })
}

// ofLink is what a number stands for in a dimension. For Tag it is a JSON list.
func ofLink(d Dimension, seq, accountID string) string {
	read := func(value string) string {
		return `(SELECT ` + value + ` FROM links l LEFT JOIN link_templates t ON t.id = l.template_id WHERE l.seq = ` + seq + `)`
	}
	switch d {
	case Link:
		return `iif(` + seq + ` = 0, '` + Organic + `', ` + read("l.slug") + `)`
	case Tag:
		tags := read(storage.LowerSQL(`nullif(nullif(l.tags, '[]'), 'null')`))
		return `iif(` + seq + ` = 0, '["` + Organic + `"]', coalesce(` + tags + `, '["` + None + `"]'))`
	case App: // a link that names no app leads to the oldest, and a row with no link can only be of the only one
		apps := ` FROM apps WHERE user_id = ` + accountID
		return orNone(`iif(` + seq + ` = 0, (SELECT iif(count(*) = 1, min(id), NULL)` + apps + `), coalesce(
			(SELECT id FROM apps WHERE id = ` + read("l.app_id") + `), (SELECT id` + apps + ` ORDER BY seq LIMIT 1)))`)
	}
	if !slices.Contains(campaignColumns, d) {
		return `'` + None + `'`
	}
	return orNone(read(reported(d, linkColumn)))
}

func linkColumn(d Dimension) string {
	if d == Network {
		return "NULL" // only its source can name one
	}
	return `coalesce(l.` + string(d) + `, t.` + string(d) + `)`
}

func orNone(value string) string { return "coalesce(" + value + ", '" + None + "')" }

func orOther(platform string) string {
	return "coalesce(" + platform + ", '" + clicks.OtherPlatform + "')"
}
