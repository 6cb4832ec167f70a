package reports

import (
	"maps"
	"slices"

	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// This file is the SQL for a row's value in each dimension.

// tap gives the value of the tap behind a row, or NULL if there is no such tap.
type tap func(Dimension) string

func storedTap(id string) tap {
	return func(d Dimension) string { return ofClick(orNone(tapColumns[d]), id) }
}

func ofClick(value, id string) string {
	return `(SELECT ` + value + ` FROM clicks WHERE id = ` + id + ` AND user_id = r.user_id)`
}

// keptTap reads what tapToKeep wrote.
func keptTap(object string) tap {
	return func(d Dimension) string {
		return `iif(` + object + ` IS NULL, NULL, ` + orNone(object+` ->> '`+string(d)+`'`) + `)`
	}
}

func ownDimensions() map[Dimension]string {
	sql := map[Dimension]string{Link: "r.link_seq", Device: orOther("r.device_type")}
	for d, column := range tapColumns {
		sql[d] = orNone(column)
	}
	return sql
}

// installDimensions reads an install's columns under a prefix.
func installDimensions(prefix string, behind tap) map[Dimension]string {
	return inherited(`iif(`+prefix+`matched, `+prefix+`matched_link_seq, NULL)`, behind, map[Dimension]string{
		Device:      installs.PlatformSQL(prefix + "os"),
		AppVersion:  orNone(prefix + "app_version"),
		MatchSource: `iif(` + prefix + `matched, ` + orNone(prefix+"match_source") + `, '` + Organic + `')`,
	})
}

func openDimensions(behind tap) map[Dimension]string {
	return inherited(`r.link_seq`, behind, map[Dimension]string{
		Device: installs.PlatformSQL("r.os"), AppVersion: orNone("r.app_version"),
	})
}

func eventDimensions(behind tap, ofInstall func(column string) string) map[Dimension]string {
	return inherited(`iif(`+reopened+`, r.open_link_seq, r.matched_link_seq)`, behind, map[Dimension]string{
		Device:      orOther("r.platform"),
		AppVersion:  orNone(ofInstall("app_version")),
		EventSource: `coalesce(r.source, 'app')`,
		MatchSource: `CASE WHEN ` + reopened + ` THEN '` + None + `' WHEN r.matched_link_seq IS NULL THEN '` + Organic + `'
			ELSE ` + orNone(ofInstall("match_source")) + ` END`,
	})
}

// inherited gives a row the dimensions of its tap. With no tap stored, the link's
// own campaign and UTM values stand in.
func inherited(link string, behind tap, own map[Dimension]string) map[Dimension]string {
	sql := map[Dimension]string{Link: "coalesce(" + link + ", 0)"}
	for d := range tapColumns {
		value := behind(d)
		if slices.Contains(linkColumns, d) {
			value += `, (SELECT coalesce(l.` + string(d) + `, (SELECT ` + string(d) + ` FROM link_templates WHERE id = l.template_id))
				FROM links l WHERE l.seq = ` + link + `)`
		}
		sql[d] = `iif(` + link + ` IS NULL, '` + Organic + `', ` + orNone(value) + `)`
	}
	maps.Copy(sql, own)
	return sql
}

func orNone(value string) string { return "coalesce(" + value + ", '" + None + "')" }

func orOther(platform string) string {
	return "coalesce(" + platform + ", '" + clicks.OtherPlatform + "')"
}
