package links

import "tapline/storage/links"

// Step is one thing that a working set-up has.
type Step struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	Done  bool   `json:"done"`
	Next  string `json:"next"` // what to do, if it is not done
	// Optional is for a step that a working set-up can do without.
	Optional bool `json:"optional,omitempty"`
}

func required(key, title string, done bool, next string) Step {
	return Step{Key: key, Title: title, Done: done, Next: next}
}

// Steps leaves out a platform that the app does not use.
func Steps(app links.App, seen links.AppProgress, files Files) []Step {
	steps := []Step{required("identifiers", "The app is identified", app.IOSBundleID != "" || app.AndroidPackage != "",
		"Add its iOS bundle id, its Android package name, or both.")}
	if app.IOSBundleID+app.IOSTeamID+app.IOSStoreURL != "" {
		steps = append(steps, files.step("apple_file", "Apple's association file lists the app", app.IOSBundleID != "" && app.IOSTeamID != "", files.apple[app.ID],
			"Add the bundle id and the team id. Without them, an iPhone opens links in Safari."))
	}
	if app.AndroidPackage+app.AndroidStoreURL != "" {
		steps = append(steps, files.step("google_file", "Google's association file lists the app", app.AndroidPackage != "" && len(app.AndroidFingerprints) > 0, files.android[app.ID],
			"Add the package name and the signing certificate's fingerprint, from Play Console."))
	}
	return append(steps,
		required("sdk", "The SDK has called", seen.KeyUsed || seen.Installed, "Add the SDK to the app, and start it once."),
		required("tap", "A link has been tapped", seen.Tapped, "Create a link, and open it on a phone."),
		required("install", "An install has arrived", seen.Installed, "Start a fresh install of the app."),
		required("credited_install", "A link has earned an install", seen.Credited, "Remove the app, tap a link, then install and start the app."),
		required("event", "An event has arrived", seen.Event, "Report a sign-up, a purchase or any other event from the app."),
		Step{Key: "webhook", Title: "A webhook is on", Done: seen.Webhook, Next: "To tell your servers of installs and events, add one under Webhooks.", Optional: true},
	)
}
