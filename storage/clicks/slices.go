package clicks

// The index by address leads with a slice: the clicks of one hour, within one
// run of 32,768 rows. Hashes are random, so a batch of taps rewrites every page
// of its slice, and the run keeps those few however busy the hour is.

// rowSlice is a row's slice, spelled as the index spells it.
const rowSlice = `(clicked_at / 3600000 * 16777216 + seq / 32768)`

// withSlices begins a query with the table slices(slice, hour_start), which
// holds those with clicks in the hours of two times. Both are SQL, and included.
// It costs one probe of the index for each slice.
func withSlices(from, to string) string {
	below := func(limit string) string {
		return `(SELECT ` + rowSlice + ` FROM clicks INDEXED BY clicks_by_address WHERE ip_hash IS NOT NULL
			AND ` + rowSlice + ` >= ` + from + ` / 3600000 * 16777216 AND ` + rowSlice + ` < ` + limit + ` ORDER BY 1 DESC LIMIT 1)`
	}
	return `WITH RECURSIVE found(slice) AS (SELECT ` + below(`(`+to+` / 3600000 + 1) * 16777216`) + `
			UNION ALL SELECT ` + below(`slice`) + ` FROM found WHERE slice IS NOT NULL),
		slices AS MATERIALIZED (SELECT slice, slice / 16777216 * 3600000 AS hour_start FROM found WHERE slice IS NOT NULL) `
}
