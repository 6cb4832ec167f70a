package installs

import (
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
)

// The first word of the os that an SDK reports, in any case, names its platform.
var systems = []struct{ word, platform string }{
	{"ios", clicks.IOS}, {"ipados", clicks.IOS}, {"iphone", clicks.IOS}, {"android", clicks.Android},
}

// A version may follow the word with no space: "android14".
const versionCharacters = "0123456789._-/"

// PlatformOf returns clicks.IOS or clicks.Android for an SDK's os, or "" for any other system.
func PlatformOf(os storage.Text) storage.Text {
	word, _, _ := strings.Cut(string(os), " ")
	word = strings.TrimRight(word, versionCharacters)
	for _, system := range systems {
		// Equal lengths keep this to ASCII, as SQLite's lower is.
		if len(word) == len(system.word) && strings.EqualFold(word, system.word) {
			return storage.Text(system.platform)
		}
	}
	return ""
}

// PlatformSQL is PlatformOf for a column, with clicks.OtherPlatform for any other system.
func PlatformSQL(os string) string {
	sql := `CASE rtrim(lower(substr(` + os + `, 1, instr(` + os + ` || ' ', ' ') - 1)), '` + versionCharacters + `')`
	for _, system := range systems {
		sql += ` WHEN '` + system.word + `' THEN '` + system.platform + `'`
	}
	return sql + ` ELSE '` + clicks.OtherPlatform + `' END`
}
