package links

import (
	"slices"

	"tapline/node/frame/api"
)

// Routes returns the feature's part of the API.
func (s *Service) Routes() []api.Route {
	return slices.Concat(
		s.appRoutes(), s.linkRoutes(), s.listRoutes(), s.editRoutes(),
		s.tempLinkRoutes(), s.templateRoutes(), s.resolveRoutes(), s.sdkConfigRoutes(), s.shareBaseRoutes(),
	)
}

func isOn(call *api.Call, key string) bool {
	value := call.URL.Query().Get(key)
	return value == "true" || value == "1"
}
