// Package linkapi is the API's routes for apps and links.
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

// Routes returns the package's part of the API.
func Routes(c *core.Core, m *manage.Manager) []api.Route {
	h := handlers{c, m}
	return slices.Concat(h.appRoutes(), h.linkRoutes(), h.resolveRoutes())
}

func change(call *api.Call, key string) manage.Change {
	return manage.Change{Actor: call.Actor(), Key: call.Param(key), Fields: call.Fields}
}
