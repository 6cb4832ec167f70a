package ui

import (
	"slices"

	"tapline/storage/alerts"
)

// OpenAlerts are named on an account's pages, except on their own. The Overview says more of a failing webhook.
func (v View) OpenAlerts() []alerts.Alert {
	if v.Account.ID == 0 || v.route.shown().Path == "/:account/alerts" {
		return nil
	}
	open, _ := alerts.Open(v.DB(), v.Account.ID) // a page is of more use without them than not at all
	return slices.DeleteFunc(open, func(a alerts.Alert) bool { return a.Kind == alerts.Webhooks })
}
