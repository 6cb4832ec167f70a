package reports

import "slices"

// Value is SQL for the row r's value in a dimension, as an export has it: NULL
// for none, and in the letter case in which it was sent.
func (s *Source) Value(d Dimension, reengagementHours int) string {
	value := `nullif(nullif(` + s.dimensions[d] + `, '` + None + `'), '` + Organic + `')`
	if s.tapID != "" && d != Network && slices.Contains(caseless, d) {
		ofAd := `(SELECT ` + string(d) + ` FROM ad_campaigns WHERE seq = r.ad_campaign_seq)`
		sent := `iif(` + s.dimensions[Link] + ` = 0, ` + ofAd + `, ` + ofClick(tapColumns[d], s.tapID) + `)`
		value = `coalesce(` + sent + `, ` + value + `)`
	}
	return withWindow(value, reengagementHours)
}
