package reports

import (
	"maps"
	"slices"

	"tapline/storage/installs"
)

// Facets are dimensions of installs that screens and alerts ask for, and the API does not offer.
const (
	ModelFacet        Dimension = "model"
	ManufacturerFacet Dimension = "manufacturer"
	CarrierFacet      Dimension = "carrier" // as in 262-01
	ConnectivityFacet Dimension = "connectivity"
	ReferrerStatus    Dimension = "referrer_status"
	MatchConfidence   Dimension = "match_confidence"
	InstallKind       Dimension = "install_kind" // first, reinstall or update
	FraudFlags        Dimension = "fraud_flags"  // a JSON list
	BlockedBy         Dimension = "blocked_by"   // likewise
	SDKName           Dimension = "sdk_name"
	SDKVersion        Dimension = "sdk_version"
)

// facet is SQL over the row r. NULL is None. A tap's values are joinedTap("tap"), and in erased rows keptTap("r.tap").
type facet struct {
	live       string
	erased     string // if it differs
	isPersonal bool   // so erased installs lack it
	ofEvents   bool   // events have it too
}

var facets = withVerdictFacets(map[Dimension]facet{
	ModelFacet:        {live: "r.device_model", isPersonal: true},
	ManufacturerFacet: {live: "r.device_manufacturer", isPersonal: true},
	CarrierFacet:      {live: "r.carrier_mcc || '-' || r.carrier_mnc", isPersonal: true},
	ConnectivityFacet: {live: "lower(r.connectivity_type)", isPersonal: true},
	ReferrerStatus:    {live: "r.referrer_status"},
	MatchConfidence:   {live: "r.match_confidence"},
	InstallKind:       {live: `CASE WHEN r.is_reinstall THEN 'reinstall' WHEN ` + installs.UpdateSQL("r.") + ` THEN 'update' ELSE 'first' END`},
	FraudFlags:        {live: "r.fraud_flags"},
	BlockedBy:         {live: "r.blocked_by"},
	SDKName:           {live: "r.sdk_name", ofEvents: true},
	SDKVersion:        {live: "r.sdk_version", ofEvents: true},
})

func (d Dimension) isFacet() bool { return facets[d].live != "" }

func liveInstall(f facet) string { return f.live }

func erasedInstall(f facet) string {
	switch {
	case f.isPersonal:
		return "NULL"
	case f.erased != "":
		return f.erased
	}
	return f.live
}

func anEvent(f facet) string {
	if f.ofEvents {
		return f.live
	}
	return ""
}

func withFacets(dimensions map[Dimension]string, read func(facet) string) map[Dimension]string {
	for d, f := range facets {
		if sql := read(f); sql != "" {
			dimensions[d] = orNone(`CAST(` + sql + ` AS TEXT)`)
		}
	}
	return dimensions
}

func personalFacets() (names []string) {
	for _, d := range slices.Sorted(maps.Keys(facets)) {
		if facets[d].isPersonal {
			names = append(names, string(d))
		}
	}
	return names
}
