package reports

import (
	"maps"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// This file is the SQL for a row's value in each dimension.

// tap gives the value of the tap behind a row, or NULL if there is no such tap.
type tap func(Dimension) string

func storedTap(id string) tap {
	return func(d Dimension) string { return ofClick(orNone(clickValue(d)), id) }
}

func clickValue(d Dimension) string {
	return reported(d, func(d Dimension) string { return tapColumns[d] })
}

func ofClick(value, id string) string {
	return `(SELECT ` + value + ` FROM clicks WHERE id = ` + id + ` AND user_id = r.user_id)`
}

// keptTap reads what tapToKeep wrote.
func keptTap(object string) tap {
	stored := func(d Dimension) string { return object + ` ->> '` + string(d) + `'` }
	return func(d Dimension) string {
		return `iif(` + object + ` IS NULL, NULL, ` + orNone(reported(d, stored)) + `)`
	}
}

// reported turns the values that were sent into the one that reports show.
func reported(d Dimension, stored func(Dimension) string) string {
	switch {
	case d == Network:
		return `coalesce(` + stored(Network) + `, ` + clicks.NetworkOfSourceSQL(reported(utmSource, stored)) + `)`
	case slices.Contains(caseless, d):
		return storage.LowerSQL(stored(d))
	}
	return stored(d)
}

func ownDimensions() map[Dimension]string {
	sql := map[Dimension]string{Link: "r.link_seq", Device: orOther("r.device_type")}
	for d := range tapColumns {
		sql[d] = orNone(clickValue(d))
	}
	return sql
}

// installDimensions reads an install's columns under a prefix.
func installDimensions(prefix string, behind tap) map[Dimension]string {
	link := `iif(` + prefix + `matched, ` + prefix + `matched_link_seq, NULL)`
	return inherited(credit{link, prefix + "ad_campaign_seq", prefix + "country"}, behind, map[Dimension]string{
		Device:      installs.PlatformSQL(prefix + "os"),
		AppVersion:  orNone(prefix + "app_version"),
		MatchSource: `iif(` + prefix + `matched, ` + orNone(prefix+"match_source") + `, '` + Organic + `')`,
	})
}

func openDimensions(behind tap) map[Dimension]string {
	return inherited(credit{"r.link_seq", "NULL", "NULL"}, behind, map[Dimension]string{
		Device: installs.PlatformSQL("r.os"), AppVersion: orNone("r.app_version"),
	})
}

// eventDimensions takes the condition under which the link that last opened the app earns an event.
func eventDimensions(reopened string, behind tap, ofInstall func(column string) string) map[Dimension]string {
	link := `iif(` + reopened + `, r.open_link_seq, r.matched_link_seq)`
	return inherited(credit{link, "r.ad_campaign_seq", ofInstall("country")}, behind, map[Dimension]string{
		Device:      orOther("r.platform"),
		AppVersion:  orNone(ofInstall("app_version")),
		EventSource: `coalesce(r.source, 'app')`,
		ReportedBy:  activity.ReporterSQL("r"),
		MatchSource: `CASE WHEN ` + reopened + ` THEN '` + None + `' WHEN r.matched_link_seq IS NULL THEN '` + Organic + `'
			ELSE ` + orNone(ofInstall("match_source")) + ` END`,
	})
}

// credit is SQL for what earned a row, and where the row was. Any of it can be NULL.
type credit struct{ link, adCampaign, country string }

// inherited gives a row the dimensions of its tap, or else of its ad campaign. With no tap stored, the link's
// own campaign and UTM values stand in.
func inherited(by credit, behind tap, own map[Dimension]string) map[Dimension]string {
	sql := map[Dimension]string{Link: "coalesce(" + by.link + ", 0)"}
	for d := range tapColumns {
		ofLink, ofAd := behind(d), "NULL"
		if slices.Contains(campaignColumns, d) {
			ofLink += `, (SELECT ` + reported(d, linkColumn) + ` FROM links l
				LEFT JOIN link_templates t ON t.id = l.template_id WHERE l.seq = ` + by.link + `)`
			ofAd = `(SELECT ` + adValue(d) + ` FROM ad_campaigns WHERE seq = ` + by.adCampaign + `)`
		}
		sql[d] = `CASE WHEN ` + by.link + ` IS NOT NULL THEN ` + orNone(ofLink) +
			` WHEN ` + by.adCampaign + ` IS NOT NULL THEN ` + orNone(ofAd) + ` ELSE '` + Organic + `' END`
	}
	sql[country] = orNone(by.country + `, iif(` + by.link + ` IS NULL, NULL, ` + behind(country) + `)`)
	maps.Copy(sql, own)
	return sql
}

func linkColumn(d Dimension) string {
	if d == Network {
		return "NULL" // only its source can name one
	}
	return `coalesce(l.` + string(d) + `, t.` + string(d) + `)`
}

func adValue(d Dimension) string {
	if d == Network {
		return string(d)
	}
	return reported(d, func(d Dimension) string { return string(d) })
}

func orNone(value string) string { return "coalesce(" + value + ", '" + None + "')" }

func orOther(platform string) string {
	return "coalesce(" + platform + ", '" + clicks.OtherPlatform + "')"
}
