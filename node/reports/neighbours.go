package reports

import (
	"context"
	"net/url"
	"slices"

	"tapline/node/frame/api"
	"tapline/storage"
)

// These serve the features that report on tables of their own.

// Buckets returns the names of a window's days or hours, and the edges around them, of which there is one more.
func (w Window) Buckets() (names []string, edges []storage.Time) { return w.buckets, w.edges }

// InTurn reads one state of the database, taking turns with every other report.
func (r *Reporter) InTurn(ctx context.Context, read func(storage.Querier) error) error {
	return r.turns.View(ctx, read)
}

// KnownQuery returns a call's parameters, or refuses one that its route does not take.
func KnownQuery(call *api.Call, taken []api.Parameter) (url.Values, error) {
	params, err := wholeQuery(call)
	if err != nil {
		return nil, err
	}
	return params, refuseUnknown(params, func(name string) bool {
		return slices.ContainsFunc(taken, func(p api.Parameter) bool { return p.Name == name })
	})
}
