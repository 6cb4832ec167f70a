package links

import (
	"cmp"
	"encoding/json"
	"slices"

	"tapline/storage"
)

// BranchLongSlug is the link that an account's Branch long links are counted under. Each of those
// carries settings of its own in its URL, which its click keeps as its forwarded query.
const BranchLongSlug = "branch-long-link"

// Stated returns the settings that have a value, under the API's names.
func (s *Settings) Stated() map[string]json.RawMessage {
	var stated map[string]json.RawMessage
	all, _ := json.Marshal(s) // settings always encode, and as an object
	_ = json.Unmarshal(all, &stated)
	for name, value := range stated {
		if string(value) == "null" {
			delete(stated, name)
		}
	}
	return stated
}

// AsQuery is how a click keeps the settings that its long link carried.
func (s *Settings) AsQuery() storage.JSON {
	query, _ := json.Marshal(map[string]any{"link": s.Stated()}) // every value is JSON already
	return storage.JSON(query)
}

// CarriedBy returns the settings that AsQuery kept. A visitor's own query holds only strings, and so has none.
func CarriedBy(query storage.JSON) (carried Settings, ok bool) {
	var kept struct {
		Link *Settings `json:"link"`
	}
	if json.Unmarshal([]byte(query), &kept) != nil || kept.Link == nil {
		return Settings{}, false
	}
	return *kept.Link, true
}

// Carrying returns a link as a long link changes it. The owner's rules come first. The result must not be saved.
func (l Link) Carrying(s Settings) Link {
	l = l.Under(Rule{
		Target: s.Target, RedirectURL: s.RedirectURL, FallbackURL: s.FallbackURL, Metadata: s.Metadata,
		IOSDeepLinkPath: s.IOSDeepLinkPath, AndroidDeepLinkPath: s.AndroidDeepLinkPath,
	})
	l.OGTitle = cmp.Or(s.OGTitle, l.OGTitle)
	l.OGDescription = cmp.Or(s.OGDescription, l.OGDescription)
	l.OGImageURL = cmp.Or(s.OGImageURL, l.OGImageURL)
	l.Campaign = cmp.Or(s.Campaign, l.Campaign)
	l.UTMSource = cmp.Or(s.UTMSource, l.UTMSource)
	l.UTMMedium = cmp.Or(s.UTMMedium, l.UTMMedium)
	l.Label, l.Tags = s.Label, s.Tags // the shared link's own describe the whole lot
	l.RoutingRules = slices.Concat(l.RoutingRules, s.RoutingRules)
	return l
}
