package links

import (
	"tapline/storage/links"
	"tapline/storage/sdkcalls"
)

// SetupStep is one thing that a working set-up has.
type SetupStep struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	Done  bool   `json:"done"`
	Next  string `json:"next"` // what to do, if it is not done
	// Optional is for a step that a working set-up can do without.
	Optional bool `json:"optional,omitempty"`
	// By is the SDK whose call did it last, if it gave its name.
	By string `json:"by,omitempty"`
}

func (s SetupStep) optional() SetupStep {
	s.Optional = true
	return s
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
	called := func(kind sdkcalls.Kind, key, title, next string) SetupStep {
		call, done := seen.Latest(kind)
		step := requiredStep(key, title, done, next)
		step.By = call.SDK()
		return step
	}
	return append(steps,
		requiredStep("sdk", "The SDK has called", seen.Called(), "Add the SDK to the app, and start it once."),
		called(sdkcalls.Install, "install", "A first launch has arrived", "Start a fresh install of the app."),
		requiredStep("tap", "A link has been tapped", seen.Tapped, "Create a link, and open it on a phone."),
		called(sdkcalls.Open, "open", "A link has opened the app", "Tap a link on a phone that has the app."),
		called(sdkcalls.Credited, "credited_install", "A link has earned an install",
			"Remove the app, tap a link, then install and start the app."),
		called(sdkcalls.Event, "event", "An event has arrived", "Report a screen or any other event from the app."),
		called(sdkcalls.Identify, "identify", "A customer has been identified",
			"Call identify when someone signs in.").optional(),
		called(sdkcalls.Purchase, "purchase", "A purchase has arrived", "Report one, with its amount.").optional(),
		called(sdkcalls.Server, "server", "A server has called", "Call the API with a server key.").optional(),
		requiredStep("webhook", "A webhook is on", seen.Webhook,
			"To tell your servers of installs and events, add one under Webhooks.").optional(),
	)
}
