package mcp

import (
	"net/http"
	"slices"

	"tapline/node/frame/api"
)

func (s *Server) tools() []tool {
	route := s.route
	own := func(handle func(*api.Call) (any, error), query ...api.Parameter) api.Route {
		return api.Route{Method: http.MethodGet, Access: api.AccountKey, Query: query, Handle: handle}
	}
	period := api.Parameter{Name: "range", Description: "7d, the default, 30d or 90d."}
	return []tool{
		{"list_links", "List permanent links, newest first, up to 200 at a time.", route(http.MethodGet, "links")},
		{"get_link", "Read a link's settings, URL and click count.", route(http.MethodGet, "links/:slug")},
		{"create_link", "Create a permanent link. A phone opens the app at its deep-link path, or else the store; others go to fallback_url. " +
			"metadata reaches the app after the install. Share the answer's url.", route(http.MethodPost, "links")},
		{"create_links", "Create up to 100 links. Each succeeds or fails alone: read the answer's errors.", route(http.MethodPost, "links/bulk")},
		{"upsert_link", "Change the link with this external_id, else the one with this slug, else create it.", route(http.MethodPut, "links/upsert")},
		{"update_link", "Change the link with this slug. A field that is left out stays, and null clears one.", route(http.MethodPut, "links/:slug")},
		{"delete_link", "Delete a link. It can be restored, unless permanent is true.", route(http.MethodDelete, "links/:slug")},
		{"restore_link", "Restore a deleted link.", route(http.MethodPost, "links/:slug/restore")},
		{"resolve_link", "See what an app is told of a link, without counting a click. username is your account's unless given.",
			route(http.MethodGet, "resolve/:username/:slug")},
		{"create_temp_link", "Create a link that expires after ttlSeconds.", route(http.MethodPost, "temp-links")},
		{"get_attribution", "Read which link earned an install, by install_id or device_id.", route(http.MethodGet, "attribution")},

		{"analytics", "Total clicks, installs, opens, leads and revenue, by time or by a dimension. " +
			"For one link's figures, pass its slug as link, and none as group_by.", route(http.MethodGet, "analytics")},
		{"overview", "The dashboard's overview: totals, those of the period before, and the top links, campaigns and countries.", own(s.overview, period)},
		{"attribution_quality", "How installs were matched to taps, and how reliably.", own(s.quality, period)},
		{"retention", "The share of installs that were active on day 1, 7 and 30, and in each of eight weeks.", own(s.retention,
			api.Parameter{Name: "days", Description: "Follow the installs of this many days, from 7 to 365. The default is 90."},
			api.Parameter{Name: "link", Description: "Only the installs of this slug."},
			api.Parameter{Name: "campaign", Description: "Only those of this campaign."},
			api.Parameter{Name: "platform", Description: "Only ios or android."})},

		{"list_apps", "List the account's apps.", route(http.MethodGet, "apps")},
		{"create_app", "Create an app, with its store URLs and identifiers.", route(http.MethodPost, "apps")},
		{"update_app", "Change the app with this id. A field that is left out stays, and null clears one.", route(http.MethodPut, "apps/:id")},
		{"setup_status", "Each app's set-up checklist, with what to do next. With no app, call create_app first.", own(s.setup)},
		{"get_flutter_snippet", "The code that adds the SDK to a Flutter app, with an SDK key, and the app's iOS and Android link settings.", own(s.snippets)},
	}
}

func (s *Server) route(method, path string) api.Route {
	i := slices.IndexFunc(s.relayed, func(r api.Route) bool { return r.Method == method && r.Path == path })
	if i < 0 {
		panic("there is no route " + method + " " + path + " to relay")
	}
	return s.relayed[i]
}
