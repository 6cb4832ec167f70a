package reports

import (
	"maps"
	"slices"
	"strings"
)

// Dimension is something to group or filter by, under the API's name.
type Dimension string

// The dimensions that are not simply a tap's column.
const (
	Link        Dimension = "link"
	Device      Dimension = "device"
	AppVersion  Dimension = "app_version"
	MatchSource Dimension = "match_source"
	EventSource Dimension = "event_source"
	ReportedBy  Dimension = "reported_by"

	timeAlone Dimension = ""
)

// Network is the ad network, or else the source, that a tap or an install came from.
const Network Dimension = "network"

const (
	country   Dimension = "country"
	utmSource Dimension = "utm_source"
)

// The values of a row that neither a link nor an ad earned, and of one that has no such value.
const (
	Organic = "(organic)"
	None    = "(none)"
)

// CampaignParams is SQL for a click's link_params, or what an erasure has left of them.
const CampaignParams = "coalesce(link_params, (SELECT params FROM erased_campaigns WHERE click_seq = seq))"

// tapColumns is how each dimension is read from a row of clicks, as it was sent.
var tapColumns = map[Dimension]string{
	"campaign":   CampaignParams + " ->> 'campaign'",
	"adgroup":    CampaignParams + " ->> 'adgroup'",
	"creative":   CampaignParams + " ->> 'creative'",
	Network:      CampaignParams + " ->> 'network'",
	"utm_source": "utm_source", "utm_medium": "utm_medium", "utm_campaign": "utm_campaign", "utm_term": "utm_term",
	"utm_content": "utm_content", "country": "country", "region": "region", "city": "city", "browser": "browser",
	"referrer": "referrer", "os": "os", "os_version": "os_major || coalesce('.' || os_minor, '')", "lang": "lang",
	"routing_rule": "routing_rule", "cta": "cta",
}

// personal are the dimensions that an erasure takes, and that are never rolled up.
var personal = []Dimension{"region", "city"}

// fromLinkParams describe a link's use and not a person, though their column is personal.
var fromLinkParams = []Dimension{"campaign", "adgroup", "creative", Network}

// campaignColumns are those that links, their templates and ad campaigns have too.
var campaignColumns = []Dimension{
	Network, "campaign", "adgroup", "creative", "utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content",
}

// caseless are reported in lower case, since people type one source in several ways.
var caseless = []Dimension{Network, "utm_source", "utm_medium"}

// Spelling returns a value as reports show it.
func (d Dimension) Spelling(value string) string {
	if slices.Contains(caseless, d) {
		return strings.ToLower(value)
	}
	return value
}

// brokenDown have totals of their own. None may be personal, or come from a
// beacon, which does not invalidate its day.
var brokenDown = []Dimension{
	timeAlone, Link, Device, MatchSource, "country", "browser", "os", "lang", "referrer",
	"campaign", "utm_source", "utm_medium", "utm_campaign", Network,
}

// Dimensions returns them all, by name.
func Dimensions() []Dimension {
	all := slices.AppendSeq([]Dimension{Link, Device, AppVersion, MatchSource, EventSource, ReportedBy}, maps.Keys(tapColumns))
	slices.Sort(all)
	return all
}
