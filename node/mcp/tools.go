package mcp

import (
	"net/http"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/reports"
	stored "tapline/storage/reports"
)

func (s *Server) tools() []tool {
	route := s.route
	own := func(handle func(*api.Call) (any, error), query ...api.Parameter) api.Route {
		return api.Route{Method: http.MethodGet, Access: api.ServerKey, Query: query, Handle: handle}
	}
	snippet := own(s.snippets)
	snippet.Access = api.AccountKey // it holds an SDK key, with which a read key could write
	return []tool{{
		name: "list_links", route: route(http.MethodGet, "links"),
		description: "List permanent links, up to 200 at a time, newest first unless sort says otherwise. " +
			"Filters, search and other orders need a server key or the account key.",
	}, {
		name: "get_link", route: route(http.MethodGet, "links/:slug"),
		description: "Read a link's settings, URL and click count.",
	}, {
		name: "create_link", route: route(http.MethodPost, "links"),
		description: "Create a permanent link. A phone opens the app at its deep-link path, or else the store; " +
			"a computer goes to target. metadata reaches the app after the install. " +
			"With no slug, one is generated. Share the answer's url.",
	}, {
		name: "create_links", route: route(http.MethodPost, "links/bulk"),
		description: "Create up to 100 links. Each succeeds or fails alone: read the answer's errors.",
	}, {
		name: "upsert_link", route: route(http.MethodPut, "links/upsert"),
		description: "Change the link with this external_id, else the one with this slug, else create it.",
	}, {
		name: "update_link", route: route(http.MethodPut, "links/:slug"),
		description: "Change the link with this slug. A field that is left out stays, and null clears one.",
	}, {
		name: "update_links", route: route(http.MethodPut, "links/bulk"),
		description: "Tag, change, pause, archive, delete or restore many links, by slugs or by a filter. " +
			"Each succeeds or fails alone: read the answer's errors.",
	}, {
		name: "copy_link", route: route(http.MethodPost, "links/:slug/copy"),
		description: "Create a link like the one with this slug, but for the other fields. The copy's slug is generated.",
	}, {
		name: "delete_link", route: route(http.MethodDelete, "links/:slug"),
		description: "Delete a link. It can be restored, unless permanent is true.",
	}, {
		name: "restore_link", route: route(http.MethodPost, "links/:slug/restore"),
		description: "Restore a deleted link.",
	}, {
		name: "resolve_link", route: route(http.MethodGet, "resolve/:username/:slug"),
		description: "See what an app is told of a link, without counting a click. " +
			"username is your account's unless given.",
	}, {
		name: "create_temp_link", route: route(http.MethodPost, "temp-links"),
		description: "Create a link that expires after ttlSeconds.",
	}, {
		name: "list_temp_links", route: route(http.MethodGet, "temp-links"),
		description: "List temporary links, as list_links does permanent ones.",
	}, {
		name: "get_attribution", route: route(http.MethodGet, "attribution"),
		description: "Read which link earned an install, by install_id or device_id.",
	}, {
		name: "analytics", route: route(http.MethodGet, "analytics"),
		description: "Total clicks, installs, revenue, cost, retention and more, by time or by a dimension. " +
			"For one link's figures, pass its slug as link, and none as group_by. " +
			"attribution=first_touch credits revenue to what first brought each customer. " +
			"unconverted lists the amounts that revenue leaves out for lack of an exchange rate.",
	}, {
		name: "overview", route: s.report(reports.OverviewPath),
		description: "The dashboard's overview: " +
			"totals, those of the period before, and the top links, campaigns and countries.",
	}, {
		name: "attribution_quality", route: s.report(reports.QualityPath),
		description: "How installs were matched to taps, and how reliably.",
	}, {
		name: "retention", route: s.report(reports.CohortsPath),
		description: "The share of installs that were active on day 1, 7 and 30, and in each of eight weeks.",
	}, {
		name: "campaigns", route: s.report(reports.CampaignsPath),
		description: "Each campaign's cost, installs, retention and ROAS, and whether it has paid back. Pass campaign for its ad groups.",
	}, {
		name: "list_apps", route: route(http.MethodGet, "apps"),
		description: "List the account's apps.",
	}, {
		name: "create_app", route: route(http.MethodPost, "apps"),
		description: "Create an app, with its store URLs and identifiers.",
	}, {
		name: "update_app", route: route(http.MethodPut, "apps/:id"),
		description: "Change the app with this id. A field that is left out stays, and null clears one.",
	}, {
		name: "setup_status", route: own(s.setup),
		description: "Each app's set-up checklist, with what to do next. With no app, call create_app first.",
	}, {
		name: "get_flutter_snippet", route: snippet,
		description: "The code that adds the SDK to a Flutter app, with an SDK key, " +
			"and the app's iOS and Android link settings.",
	}}
}

// listedFilters are those that a report's tool lists. It takes the others too, but naming them all would make the list of tools long.
var listedFilters = []stored.Dimension{stored.Link, stored.Campaign, stored.Device}

// report is a route that has the filters of analytics.
func (s *Server) report(path string) api.Route {
	route := s.route(http.MethodGet, path)
	route.Query = slices.DeleteFunc(slices.Clone(route.Query), func(p api.Parameter) bool {
		return slices.Contains(stored.Dimensions(), stored.Dimension(p.Name))
	})
	for _, d := range listedFilters {
		route.Query = append(route.Query, api.Parameter{Name: string(d), Description: "A filter. Any other that analytics has works too."})
	}
	return route
}

func (s *Server) route(method, path string) api.Route {
	i := slices.IndexFunc(s.relayed, func(r api.Route) bool { return r.Method == method && r.Path == path })
	if i < 0 {
		panic("there is no route " + method + " " + path + " to relay")
	}
	return s.relayed[i]
}
