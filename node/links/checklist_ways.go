package links

import (
	"fmt"
	"slices"
	"strings"
)

// Way is one way in which an app or a server comes to call Tapline.
type Way struct {
	ID      string // in the set-up page's URL
	Family  string
	Variant string // empty for a family's only way
	About   string

	steps func(filling) []Instruction
}

// Instruction is one step of a way.
type Instruction struct{ Title, Note, Code string }

const (
	expoFamily    = "Expo or React Native"
	flutterFamily = "Flutter"
	branchFamily  = "Branch's SDKs"
	serverFamily  = "A server"
)

// ways are in the page's order, and the first is shown unless another is chosen.
var ways = []Way{
	{"expo", expoFamily, "Expo Router", aboutExpo, expoRouterSteps},
	{"react-navigation", expoFamily, "React Navigation", aboutExpo, reactNavigationSteps},
	{"react-native", expoFamily, "Bare React Native", aboutExpo, bareSteps},
	{"flutter", flutterFamily, "flutter_adto", "AdTo's SDK, which is published and maintained.", flutterSteps("Adto")},
	{"flutter-dectog", flutterFamily, "flutter_dectog", "For an app that has DecTog's SDK.", flutterSteps("Dectog")},
	{"branch-ios", branchFamily, "iOS", aboutBranch, branchIOSSteps},
	{"branch-android", branchFamily, "Android", aboutBranch, branchAndroidSteps},
	{"branch-react-native", branchFamily, "React Native", aboutBranch, branchReactNativeSteps},
	{"branch-flutter", branchFamily, "Flutter", aboutBranch, branchFlutterSteps},
	{"server", serverFamily, "", "Create links and report purchases from your own code.", serverSteps},
}

// wayByID falls back on the first, so that an old bookmark still opens the page.
func wayByID(id string) Way {
	return ways[max(0, slices.IndexFunc(ways, func(w Way) bool { return w.ID == id }))]
}

const dartSnippet = `import 'package:flutter_%[1]s/flutter_%[1]s.dart';

final %[1]s = Flutter%[2]s();

Future<void> startLinks(void Function(String? route) open) async {
  // Listen first: initialize() delivers the link that launched the app.
  %[1]s.onLinkClick.listen((click) =>
      open(click.clickParams?.deepLink ?? click.linkResolution?.deepLinkPath));
  %[1]s.onAppInstalled.listen((install) =>
      open(install.routing?.deepLink ?? install.deepLink));
  await %[1]s.initialize(%[2]sConfig(
    apiKey: '%[3]s',
    baseUrl: '%[4]s',%[5]s
  ));
}`

// dart serves both Flutter SDKs, which differ only in their brand.
func (f filling) dart(brand string) string {
	var more strings.Builder
	if f.root != "" {
		fmt.Fprintf(&more, "\n    linkRootDomain: '%s',", f.root)
	}
	if len(f.custom) > 0 {
		fmt.Fprintf(&more, "\n    linkDomains: ['%s'],", strings.Join(f.custom, "', '"))
	}
	return fmt.Sprintf(dartSnippet, strings.ToLower(brand), brand, f.key, f.base, &more)
}

func flutterSteps(brand string) func(filling) []Instruction {
	return func(f filling) []Instruction {
		return slices.Concat([]Instruction{
			{Title: "Install it", Code: "flutter pub add flutter_" + strings.ToLower(brand)},
			{Title: "Start it with the app", Code: f.dart(brand)},
		}, f.iosLinks(), []Instruction{f.androidLinks()})
	}
}

const (
	serverSnippet = `import { createClient } from "tapline-sdk/server";

const tapline = createClient({ url: %s, key: process.env.TAPLINE_KEY });
const link = await tapline.links.create({
  app_id: %s,
  target: "https://example.com/spring",
});
console.log(link.url);`

	curlSnippet = `curl %s \
  -H "Authorization: Bearer $TAPLINE_KEY" \
  -H 'Content-Type: application/json' \
  -d %s`
)

func serverSteps(f filling) []Instruction {
	body := fmt.Sprintf(`{"app_id": %s, "target": "https://example.com/spring"}`, quoted(f.app.ID))
	return []Instruction{
		{Title: "Give it its key", Note: "Never put this key in an app.", Code: "export TAPLINE_KEY=…"},
		{Title: "In Node.js, install the package", Code: f.npmInstall()},
		{Title: "Create a link", Code: fmt.Sprintf(serverSnippet, quoted(f.base), quoted(f.app.ID))},
		{
			Title: "Or call the API from any language", Note: f.base + "/openapi.json describes it to client generators.",
			Code: fmt.Sprintf(curlSnippet, shellWord(f.base+"/api/v1/links"), shellWord(body)),
		},
	}
}
