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
	Tag         Dimension = "tag" // a row counts under each tag that its link has now
	App         Dimension = "app"
	Device      Dimension = "device"
	AppVersion  Dimension = "app_version"
	MatchSource Dimension = "match_source"
	EventName   Dimension = "event_name"
	EventSource Dimension = "event_source"
	ReportedBy  Dimension = "reported_by"
)

// The dimensions of a tap that code names.
const (
	Network     Dimension = "network" // the ad network, or else the source
	Campaign    Dimension = "campaign"
	Adgroup     Dimension = "adgroup"
	Creative    Dimension = "creative"
	Country     Dimension = "country"
	UTMSource   Dimension = "utm_source"
	UTMCampaign Dimension = "utm_campaign"
)

// The values of a row that neither a link nor an ad earned, and of one that has no such value.
const (
	Organic = "(organic)"
	None    = "(none)"
)

// tapDimensions come from the tap behind a row.
var tapDimensions = slices.Concat(campaignColumns, personal, []Dimension{
	Country, "browser", "referrer", "os", "os_version", "lang", "routing_rule", "cta",
})

// personal are the dimensions that an erasure takes. They are read from raw rows alone.
var personal = []Dimension{"region", "city"}

// fromLinkParams describe a link's use and not a person, though their column is personal.
var fromLinkParams = []Dimension{Campaign, Adgroup, Creative, Network}

// campaignColumns are those that links, their templates and ad campaigns have too.
var campaignColumns = []Dimension{
	Network, Campaign, Adgroup, Creative, UTMSource, "utm_medium", UTMCampaign, "utm_term", "utm_content",
}

// caseless are reported in lower case, since people type one source in several ways.
var caseless = []Dimension{Network, UTMSource, "utm_medium", Tag}

// Spelling returns a value as reports show it.
func (d Dimension) Spelling(value string) string {
	if slices.Contains(caseless, d) {
		return strings.ToLower(value)
	}
	return value
}

// Dimensions returns them all, by name.
func Dimensions() []Dimension {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(Events.dimensions)), func(d Dimension) bool { return d == waitingCode || d.isFacet() })
}
