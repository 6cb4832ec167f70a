// Package linkapi is the API's routes for what an account configures: apps,
// links, templates, keys and settings.
package linkapi

import (
	"slices"

	"tapline/node/api"
	"tapline/node/core"
	"tapline/node/manage"
)

type handlers struct {
	*core.Core
	manage *manage.Manager
}

// Success answers a delete.
type Success struct {
	Success bool `json:"success"`
}

// List is all of something that an account has few of.
type List[T any] struct {
	Data []T `json:"data"`
}

// Routes returns the package's part of the API.
func Routes(c *core.Core, m *manage.Manager) []api.Route {
	h := handlers{c, m}
	return slices.Concat(h.appRoutes(), h.linkRoutes(), h.tempLinkRoutes(), h.templateRoutes(), h.resolveRoutes(),
		h.sdkConfigRoutes(), h.accountRoutes(), h.keyRoutes())
}

func change(call *api.Call, key string) manage.Change {
	return manage.Change{Actor: call.Actor(), Key: call.Param(key), Fields: call.Fields}
}

func isOn(call *api.Call, key string) bool {
	value := call.URL.Query().Get(key)
	return value == "true" || value == "1"
}

// showAll never returns nil, which would be null in JSON.
func showAll[Stored, Shown any](stored []Stored, show func(Stored) Shown) []Shown {
	shown := make([]Shown, len(stored))
	for i, item := range stored {
		shown[i] = show(item)
	}
	return shown
}
