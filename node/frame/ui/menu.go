package ui

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// Group is a menu.
type Group string

// Main and Operations are in the sidebar. The others are the tabs of a page.
const (
	Main         Group = "main"
	Operations   Group = "operations"
	LinkListTabs Group = "link lists"
	LinkTabs     Group = "link"
	AppTabs      Group = "app"
	SettingsTabs Group = "settings"
)

// Menu lists a GET route in a group, for those whose role can open it. An item
// of the sidebar is current on every page under its path. A route with a Group
// and no Label shows the tabs, and is not one of them.
type Menu struct {
	Group Group
	Label string
	Icon  string // a symbol of static/icons.svg, for the sidebar
	Order int
	// Under is the sidebar's current Label, for a page that is not under its path.
	Under string
	// Scoped says that the page takes a report's range and filters, which its item then carries.
	Scoped bool
	// Owns are dimensions whose names mean something else in this page's query. Their filters get a prefix there.
	Owns []string
}

// Item is a link in a menu.
type Item struct {
	Label, Icon, Path string
	Current           bool
}

// Menu returns a group's items. Its paths take their parameters from this visit.
func (v *Visit) Menu(group Group) (items []Item) {
	routes := slices.DeleteFunc(slices.Clone(v.Frame.routes), func(r Route) bool {
		return r.Menu.Group != group || r.Menu.Label == "" || !v.shows(r.Role)
	})
	slices.SortStableFunc(routes, func(a, b Route) int { return cmp.Compare(a.Menu.Order, b.Menu.Order) })
	current, shown := -1, v.route.shown()
	for i, route := range routes {
		items = append(items, Item{Label: route.Menu.Label, Icon: route.Menu.Icon, Path: fillPattern(route.Pattern(), v.Username(), v.Param)})
		if route.Menu.Scoped {
			items[i].Path = withPairs(items[i].Path, route.Menu.renamed(v.Scope.Carried), nil)
		}
		under := strings.HasPrefix(shown.Path+"/", route.Path+"/") || shown.Menu.Under == route.Menu.Label
		if under && (current < 0 || len(route.Path) > len(routes[current].Path)) {
			current = i
		}
	}
	if current >= 0 {
		items[current].Current = true
	}
	return items
}

// shows is Can, but on a page of no account it goes by the one in the sidebar.
func (v *Visit) shows(role Role) bool {
	if role.InAccount() && v.Account.ID == 0 {
		return len(v.Memberships) > 0 && teamRoles[v.Memberships[0].Role] >= role
	}
	return v.Can(role)
}

// Username is the account in the sidebar: the visit's, or else the person's first.
func (v *Visit) Username() string {
	if v.Account.ID == 0 && len(v.Memberships) > 0 {
		return v.Memberships[0].Username
	}
	return v.Account.Username
}

// Tabs returns the tabs of this page, if it has several.
func (v *Visit) Tabs() []Item {
	group := v.route.shown().Menu.Group
	if items := v.Menu(group); group != "" && group != Main && group != Operations && len(items) > 1 {
		return items
	}
	return nil
}

func fillPattern(pattern, username string, parameter func(name string) string) string {
	segments := strings.Split(pattern, "/")
	for i, segment := range segments {
		if segment == ":account" {
			segments[i] = url.PathEscape(username)
		} else if name, isParameter := strings.CutPrefix(segment, ":"); isParameter {
			segments[i] = url.PathEscape(parameter(name))
		}
	}
	return strings.Join(segments, "/")
}
