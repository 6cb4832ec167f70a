package links

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	aboutExpo = "Tapline's own SDK. It has no native code, and comes from this node."

	expoModules = "npx expo install expo-application expo-clipboard expo-device \\\n" +
		"  expo-file-system expo-linking expo-localization expo-secure-store"

	expoStartSnippet = `import { createTapline } from "tapline-sdk/expo";

export const tapline = createTapline({
  url: %s,
  key: %s,
});`

	expoRouterSnippet = `import { createRedirectSystemPath } from "tapline-sdk/expo-router";
import { tapline } from "../tapline";

export const redirectSystemPath = createRedirectSystemPath(tapline);`

	reactNavigationSnippet = `import { createLinking } from "tapline-sdk/react-navigation";
import { tapline } from "./tapline";

export const linking = createLinking(tapline, {
  prefixes: [%s],
  config: { screens: { Offer: "offers/:name" } },
});`

	onLinkSnippet = `tapline.onLink((link) => console.log(link.deepLink, link.metadata));`

	expoReportSnippet = `tapline.identify("user-42");
tapline.track("level_up");
tapline.purchase({ revenue: 4.99, currency: "EUR", transactionId: "order-17" });`

	appJSONSnippet = `{
  "expo": {%s
    "plugins": [
      ["tapline-sdk", {
        "links": [%s]%s
      }]
    ]
  }
}`
)

var expoReport = Instruction{Title: "Report what people do", Code: expoReportSnippet}

func expoRouterSteps(f filling) []Instruction {
	routes := Instruction{Title: "Open the link's screen", Note: "In app/+native-intent.js.", Code: expoRouterSnippet}
	return []Instruction{f.expoInstall(), f.appJSON(), f.expoStart(), routes, expoReport}
}

func reactNavigationSteps(f filling) []Instruction {
	var prefixes []string
	for _, scheme := range f.schemes() {
		prefixes = append(prefixes, quoted(scheme+"://"))
	}
	routes := Instruction{
		Title: "Open the link's screen", Note: "Name your own screens, and give it to NavigationContainer as linking.",
		Code: fmt.Sprintf(reactNavigationSnippet, strings.Join(prefixes, ", ")),
	}
	return []Instruction{f.expoInstall(), f.appJSON(), f.expoStart(), routes, expoReport}
}

// bareSteps are for an app whose native projects no config plugin writes.
func bareSteps(f filling) []Instruction {
	install := f.expoInstall()
	install.Code = "npx install-expo-modules@latest\n" + install.Code
	routes := Instruction{
		Title: "Open the link's screen", Note: "Or use the adapter for React Navigation.", Code: onLinkSnippet,
	}
	links := f.iosLinks()
	links[0].Note += " Its AppDelegate must pass URLs and user activities on to RCTLinkingManager."
	return slices.Concat([]Instruction{install, f.expoStart(), routes}, links, []Instruction{f.androidLinks(), expoReport})
}

func (f filling) npmInstall() string { return "npm install " + f.base + "/sdk/tapline-sdk.tgz" }

func (f filling) expoInstall() Instruction {
	return Instruction{Title: "Install it", Code: f.npmInstall() + "\n" + expoModules}
}

func (f filling) expoStart() Instruction {
	return Instruction{
		Title: "Start it with the app", Note: "In tapline.js.",
		Code: fmt.Sprintf(expoStartSnippet, quoted(f.base), quoted(f.key)),
	}
}

// schemes are the app's on iOS and on Android, once each, and in lower case as Expo wants them.
func (f filling) schemes() []string {
	ios, android := cmp.Or(f.app.IOSScheme, f.app.AndroidScheme), cmp.Or(f.app.AndroidScheme, f.app.IOSScheme)
	if ios == "" {
		return nil
	}
	return slices.Compact([]string{strings.ToLower(string(ios)), strings.ToLower(string(android))})
}

func (f filling) appJSON() Instruction {
	var own, option string
	schemes := f.schemes()
	if len(schemes) > 0 {
		option = ",\n        \"scheme\": " + quoted(schemes[0])
	}
	if len(schemes) > 1 { // the plugin takes one, and adds it to Expo's own
		own += "\n    \"scheme\": " + quoted(schemes[1]) + ","
	}
	if id := f.app.IOSBundleID; id != "" {
		own += "\n    \"ios\": { \"bundleIdentifier\": " + quoted(id) + " },"
	}
	if name := f.app.AndroidPackage; name != "" {
		own += "\n    \"android\": { \"package\": " + quoted(name) + " },"
	}
	var starts []string
	for _, origin := range f.origins {
		starts = append(starts, quoted(strings.TrimSuffix(origin.String(), "/")))
	}
	return Instruction{
		Title: "Let links open the app", Note: "Add this to app.json, and build the app again.",
		Code: fmt.Sprintf(appJSONSnippet, own, strings.Join(starts, ", "), option),
	}
}
