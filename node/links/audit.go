package links

import (
	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/links"
)

// auditLink leaves out the links that an app makes for its users, which are
// traffic and not configuration.
func auditLink(tx *storage.Tx, actor change.Actor, verb string, link links.Link, before, after any) error {
	if actor.Via == "sdk_key" && (link.Kind == links.Temporary || verb == "created" && link.ReferrerCustomerID != "") {
		return nil
	}
	kind := "link."
	if link.Kind == links.Temporary {
		kind = "temp_link."
	}
	return change.Audit(tx, actor, kind+verb, link.Slug, before, after)
}

func linkState(link links.Link) any {
	return struct {
		links.Settings
		AppID    storage.Text `json:"app_id"`
		Disabled bool         `json:"disabled,omitempty"`
		Archived bool         `json:"archived,omitempty"`
	}{link.Settings, link.AppID, link.DisabledAt != 0, link.ArchivedAt != 0}
}
