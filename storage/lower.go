package storage

// UnicodeLower names strings.ToLower in SQL. The previous release lacks it, so it is for queries and not for writes.
const UnicodeLower = "unicode_lower"

// LowerSQL is text in lower case. SQLite's own function knows only ASCII, but costs no call into Go.
func LowerSQL(text string) string {
	return `iif(octet_length(` + text + `) > length(` + text + `), ` + UnicodeLower + `(` + text + `), lower(` + text + `))`
}
