package sdkapi

import (
	"net/http"
	"slices"

	"tapline/node/decisions/routing"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/sdkcalls"
)

// noteInstall ticks the set-up page for a first launch, or a claim on one.
func noteInstall(call *api.Call, install *installs.Install) {
	platform := installs.PlatformOf(install.OS)
	call.Note(sdkcalls.Install, install.AppID, platform)
	if install.Matched {
		call.Note(sdkcalls.Credited, install.AppID, platform)
	}
}

// noteOpen ticks it for the app of a link that opened one.
func noteOpen(call *api.Call, link *routing.Link, os storage.Text) {
	var appID storage.Text
	if link.App != nil {
		appID = storage.Text(link.App.ID)
	}
	call.Note(sdkcalls.Open, appID, installs.PlatformOf(os))
}

// noteEvents ticks it for what a batch stored. The install is zero if the batch names none that is known.
func noteEvents(call *api.Call, items []ingest.Item, install *installs.Install) {
	note := func(kind sdkcalls.Kind, is func(ingest.Item) bool) {
		if slices.ContainsFunc(items, is) {
			call.Note(kind, install.AppID, installs.PlatformOf(install.OS))
		}
	}
	note(sdkcalls.Identify, func(i ingest.Item) bool { return i.Report.Type == activity.Identify })
	note(sdkcalls.Event, func(i ingest.Item) bool { return i.Report.Type != activity.Identify })
	note(sdkcalls.Purchase, func(i ingest.Item) bool { return i.Report.TransactionType == activity.Purchase })
}

// errEventsRejected stands for the events that a batch lost, though it was answered with 200.
var errEventsRejected = refusal.New(http.StatusBadRequest, "invalid_event", "")
