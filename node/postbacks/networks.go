package postbacks

import (
	"cmp"
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
)

// networkNames are those of the other reports, so that a filter means the same here. Any other network goes by its id.
var networkNames = map[string]storage.Text{
	"v9wttpbfk9.skadnetwork": clicks.Meta,
	"n38lu8286q.skadnetwork": clicks.Meta,
	"cstr6suwn9.skadnetwork": clicks.Google,
	"mj797d8u6f.skadnetwork": clicks.TikTok,
}

func networkName(id string) string { return cmp.Or(string(networkNames[id]), id) }

// isNetwork takes a name and an id alike.
func isNetwork(id, named string) bool {
	return strings.EqualFold(named, id) || strings.EqualFold(named, networkName(id))
}
