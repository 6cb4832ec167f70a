package links

import (
	"slices"

	"tapline/node/frame/api"
)

type handlers struct{ *Service }

// Routes returns the feature's part of the API.
func (s *Service) Routes() []api.Route {
	h := handlers{s}
	return slices.Concat(h.appRoutes(), h.linkRoutes(), h.tempLinkRoutes(), h.templateRoutes(), h.resolveRoutes(), h.sdkConfigRoutes())
}

func isOn(call *api.Call, key string) bool {
	value := call.URL.Query().Get(key)
	return value == "true" || value == "1"
}
