package activity

import (
	"cmp"
	"slices"

	"tapline/storage"
)

// Who can report an event. Anyone who has the public key can speak as an app or a website.
const (
	ReportedByApp        storage.Text = "app"
	ReportedByWeb        storage.Text = "web"
	ReportedByServer     storage.Text = "server"
	ReportedByRevenueCat storage.Text = "revenuecat"
	ReportedByStripe     storage.Text = "stripe"
	ReportedByStore      storage.Text = "store"
)

// Those who took the money come last, after those who only heard of it.
var byProof = []storage.Text{ReportedByServer, ReportedByRevenueCat, ReportedByStripe, ReportedByStore}

// Reporters are all of them.
var Reporters = append([]storage.Text{ReportedByApp, ReportedByWeb}, byProof...)

// IsReporter reports whether a name is one of these.
func IsReporter(name storage.Text) bool { return slices.Contains(Reporters, name) }

// Reporter is whose word an event rests on.
func (e *Event) Reporter() storage.Text { return cmp.Or(e.ReportedBy, e.Source, ReportedByApp) }

// ReporterSQL is Reporter, for a row of events or erased_events under an alias.
func ReporterSQL(event string) string {
	return `coalesce(` + event + `.reported_by, ` + event + `.source, '` + string(ReportedByApp) + `')`
}

// Proof ranks an event's reporter. It is zero for one that needs only the public key.
func (e *Event) Proof() int { return slices.Index(byProof, e.Reporter()) + 1 }
