package reports

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tapline/storage/installs"
)

// The facets that tell how an install was judged.
const (
	Verdict       Dimension = "verdict"        // a match source, ad_campaign, Blocked or Organic
	TapLink       Dimension = "tap_link"       // the slug of its tap's link, even if the credit was withheld
	IsUpdate      Dimension = "is_update"      // 1 or 0. An update can be a reinstall too.
	ShadowAgreed  Dimension = "shadow_agreed"  // 1 or 0, for a proven match that the fingerprint also tried
	ShadowOdds    Dimension = "shadow_odds"    // for OddsIn
	SignalResults Dimension = "signal_results" // for SignalsIn
	Delay         Dimension = "delay"          // the milliseconds from a credited tap to the first launch, to three digits

	SearchAdsStatus   Dimension = "search_ads_status" // a token that will never be answered is expired
	SearchAdsCampaign Dimension = "search_ads_campaign"
	SearchAdsClaim    Dimension = "search_ads_claim"
)

// Blocked is the Verdict of an install whose credit a fraud rule withheld.
const Blocked = "blocked"

// ofFlagged has, for some dimensions, the facet that gives a flagged install its tap's value whether or not it was credited.
var ofFlagged = map[Dimension]Dimension{
	Link: TapLink, Campaign: "flagged_campaign", UTMSource: "flagged_source", Network: "flagged_network",
}

func withVerdictFacets(others map[Dimension]facet) map[Dimension]facet {
	rounded := func(delay string) string {
		return `iif(r.matched AND ` + delay + ` IS NOT NULL, CAST(round(printf('%.2e', ` + delay + `)) AS INTEGER), NULL)`
	}
	ofApple := func(key string) string {
		return `iif(r.asa_status = 'resolved', r.asa_attribution ->> '` + key + `', NULL)`
	}
	all := map[Dimension]facet{
		Verdict: {live: `CASE WHEN r.matched THEN r.match_source WHEN r.ad_campaign_seq IS NOT NULL THEN 'ad_campaign'
			WHEN r.blocked_by IS NOT NULL THEN '` + Blocked + `' ELSE '` + Organic + `' END`},
		TapLink:      {live: ofLink(Link, "coalesce(r.matched_link_seq, 0)", "r.user_id")},
		IsUpdate:     {live: installs.UpdateSQL("r.")},
		ShadowAgreed: {live: "r.fp_shadow_agree"},
		ShadowOdds: {live: `iif(r.fp_shadow_agree IS NULL, NULL,
			(r.match_details ->> '$.shadow.probability') || ' ' || (r.match_details ->> '$.shadow.same_link' IS 1))`},
		SignalResults: {live: `iif(r.match_confidence = 'guaranteed', (SELECT group_concat(key || '=' || (value ->> 'result'), ' ')
			FROM json_each(r.match_details, '$.signal_check.signals')), NULL)`},
		Delay:             {live: rounded("max(0, r.created_at - tap.clicked_at)"), erased: rounded("r.delay")},
		SearchAdsStatus:   {live: `iif(r.asa_status IN ('invalid', 'failed'), 'expired', r.asa_status)`},
		SearchAdsCampaign: {live: ofApple("campaign_id"), isPersonal: true},
		SearchAdsClaim:    {live: ofApple("claim_type"), isPersonal: true},
	}
	for _, d := range []Dimension{Campaign, UTMSource, Network} {
		all[ofFlagged[d]] = facet{live: ofFlaggedTap(d, joinedTap("tap")), erased: ofFlaggedTap(d, keptTap("r.tap"))}
	}
	maps.Copy(all, others)
	return all
}

func ofFlaggedTap(d Dimension, behind tap) string {
	return `CASE WHEN r.fraud_flags IS NULL THEN NULL
		WHEN r.matched_link_seq IS NOT NULL THEN coalesce(` + behind(d) + `, ` + ofLink(d, "r.matched_link_seq", "r.user_id") + `)
		WHEN ad.seq IS NOT NULL THEN ` + adValue("ad", d) + ` ELSE '` + Organic + `' END`
}

// OfFlagged returns a query about installs as one about those with a fraud flag. Withholding credit makes an
// install organic, so here a link, a campaign, a source and a network are those of its tap.
func (query Query) OfFlagged() Query {
	query.GroupBy = slices.Clone(query.GroupBy)
	for i, d := range query.GroupBy {
		if facet, differs := ofFlagged[d]; differs {
			query.GroupBy[i] = facet
		}
	}
	filters := []Filter{{Dimension: FraudFlags, Exclude: true, Values: []string{None}}}
	for _, f := range query.Filters {
		if facet, differs := ofFlagged[f.Dimension]; differs {
			values := make([]string, len(f.Values))
			for i, value := range f.Values {
				values[i] = f.Dimension.Spelling(value)
			}
			f.Dimension, f.Values = facet, values
		}
		filters = append(filters, f)
	}
	query.Filters = filters
	return query
}

// RulesIn reads a value of FraudFlags or BlockedBy.
func RulesIn(value string) (rules []string) {
	_ = json.Unmarshal([]byte(value), &rules) // None is no list
	return rules
}

// OddsIn reads a value of ShadowOdds: the stated probability of the fingerprint's first link, and whether that was right.
func OddsIn(value string) (stated float64, right, known bool) {
	probability, sameLink, _ := strings.Cut(value, " ")
	stated, err := strconv.ParseFloat(probability, 64)
	return stated, sameLink == "1", err == nil
}

// SignalsIn reads a value of SignalResults: how each part of the fingerprint compared with the proven tap.
func SignalsIn(value string) map[string]string {
	results := map[string]string{}
	for pair := range strings.FieldsSeq(value) {
		if signal, result, found := strings.Cut(pair, "="); found {
			results[signal] = result
		}
	}
	return results
}
