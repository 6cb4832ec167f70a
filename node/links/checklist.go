package links

import "tapline/storage/links"

// SetupStep is one thing that a working set-up has.
type SetupStep struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	Done  bool   `json:"done"`
	Next  string `json:"next"` // what to do, if it is not done
	// Optional is for a step that a working set-up can do without.
	Optional bool `json:"optional,omitempty"`
}

func requiredStep(key, title string, done bool, next string) SetupStep {
	return SetupStep{Key: key, Title: title, Done: done, Next: next}
}

// SetupSteps leaves out a platform that the app does not use.
func SetupSteps(app links.App, seen links.AppProgress, files AssociationFiles) []SetupStep {
	identified := app.IOSBundleID != "" || app.AndroidPackage != ""
	steps := []SetupStep{requiredStep("identifiers", "The app is identified", identified,
		"Add its iOS bundle id, its Android package name, or both.")}
	if app.IOSBundleID+app.IOSTeamID+app.IOSStoreURL != "" {
		complete := app.IOSBundleID != "" && app.IOSTeamID != ""
		steps = append(steps, files.step("apple_file", "Apple's association file lists the app",
			complete, files.apple[app.ID],
			"Add the bundle id and the team id. Without them, an iPhone opens links in Safari."))
	}
	if app.AndroidPackage+app.AndroidStoreURL != "" {
		complete := app.AndroidPackage != "" && len(app.AndroidFingerprints) > 0
		steps = append(steps, files.step("google_file", "Google's association file lists the app",
			complete, files.android[app.ID],
			"Add the package name and the signing certificate's fingerprint, from Play Console."))
	}
	return append(steps,
		requiredStep("sdk", "The SDK has called", seen.KeyUsed || seen.Installed,
			"Add the SDK to the app, and start it once."),
		requiredStep("tap", "A link has been tapped", seen.Tapped, "Create a link, and open it on a phone."),
		requiredStep("install", "An install has arrived", seen.Installed, "Start a fresh install of the app."),
		requiredStep("credited_install", "A link has earned an install", seen.Credited,
			"Remove the app, tap a link, then install and start the app."),
		requiredStep("event", "An event has arrived", seen.Event,
			"Report a sign-up, a purchase or any other event from the app."),
		SetupStep{
			Key: "webhook", Title: "A webhook is on", Done: seen.Webhook,
			Next: "To tell your servers of installs and events, add one under Webhooks.", Optional: true,
		},
	)
}
