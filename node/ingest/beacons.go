package ingest

import (
	"slices"
	"time"

	"tapline/node/frame/core"
	"tapline/node/frame/visitor"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
	"tapline/storage/privacy"
)

// Beacons is the record that a node appends for each report of a link page.
const Beacons = core.RecordKind[clicks.Beacon](core.BeaconRecord)

// How long after its tap each kind of beacon counts.
const (
	profilePeriod = 10 * time.Minute
	buttonPeriod  = time.Hour
)

func (in *Ingest) applyBeacons(tx *storage.Tx, beacons []clicks.Beacon) error {
	beacons = slices.DeleteFunc(beacons, func(b clicks.Beacon) bool {
		return b.CTA == "" && privacy.TooLateToName(tx, b.ReceivedAt)
	})
	profiled, err := enrich(tx, beacons)
	if err != nil || len(profiled) == 0 {
		return err
	}
	// A screen can be what a late tap lacked for its match.
	return in.reconsider(tx, profiled, idsOf(profiled, func(tap *clicks.Tap) string { return tap.ID }))
}

// enrich applies beacons to their taps, and parks those whose taps may yet
// come. It returns the taps that have a new profile.
func enrich(tx *storage.Tx, beacons []clicks.Beacon) (profiled []clicks.Tap, err error) {
	if len(beacons) == 0 {
		return nil, nil
	}
	known, err := clicks.WithIDs(tx, idsOf(beacons, func(b *clicks.Beacon) string { return b.ClickID }))
	if err != nil {
		return nil, err
	}
	taps := map[string]*clicks.Click{}
	for _, click := range known {
		if click.Origin == "" {
			taps[click.ID] = &click.Click
		}
	}
	wanted, err := links.MatchByFingerprint(tx, distinct(known, func(click *clicks.Linked) int64 {
		return click.LinkSeq
	}))
	if err != nil {
		return nil, err
	}
	var early []clicks.Beacon
	for _, beacon := range beacons {
		if tap := taps[beacon.ClickID]; tap != nil {
			if beacon.CTA != "" || wanted[tap.LinkSeq] {
				addBeacon(tap, beacon)
			}
		} else if beacon.ReceivedAt.Sub(visitor.TimeInClickID(beacon.ClickID)).Abs() <= buttonPeriod {
			early = append(early, beacon)
		}
	}
	for _, stored := range known {
		changed := taps[stored.ID]
		if stored.Origin != "" || changed.Page == stored.Page {
			continue
		}
		if err := changeClick(tx, stored.Click, *changed); err != nil {
			return nil, err
		}
		if changed.EnrichedAt != stored.EnrichedAt {
			profiled = append(profiled, changed.Tap)
		}
	}
	return profiled, clicks.ParkBeacons(tx, early)
}

// addBeacon keeps the beacon of each kind that a node received first, whichever arrives first.
func addBeacon(tap *clicks.Click, beacon clicks.Beacon) {
	// Through a proxy neither has an address, and then a profile could match nothing.
	if len(tap.IPHash) == 0 && beacon.CTA == "" || !tap.CameFrom(beacon.IPHash) {
		return
	}
	tap.IPHash = beacon.IPHash // installs are found by the whole hash, which the row lacks
	wins := func(period time.Duration, holder storage.Time) bool {
		return beacon.ReceivedAt.Sub(tap.ClickedAt) <= period && (holder == 0 || beacon.ReceivedAt < holder)
	}
	switch {
	case beacon.CTA != "" && wins(buttonPeriod, tap.CTAAt):
		tap.CTA, tap.CTAAt = beacon.CTA, beacon.ReceivedAt
	case beacon.CTA == "" && wins(profilePeriod, tap.EnrichedAt):
		tap.Profile, tap.EnrichedAt = beacon.Profile, beacon.ReceivedAt
	}
}
