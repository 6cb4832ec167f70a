package links

import (
	"fmt"
	"slices"

	"tapline/node/decisions/branchsdk"
)

const (
	aboutBranch = "Branch's SDKs take a server's URL, and need no account at Branch. Tapline was written from the " +
		"source of " + branchsdk.VersionsRead + ". None has run against it on a phone."

	branchIOSConfig = `{
  "branchKey": %s,
  "apiUrl": %s,
  "checkPasteboardOnInstall": true
}`

	branchAndroidConfig = `{
  "branchKey": %s,
  "apiUrl": %s
}`

	// Its Android side throws on apiUrl.
	branchFlutterConfig = `{
  "branchKey": %s,
  "apiUrlAndroid": %[2]s,
  "apiUrlIOS": %[2]s
}`

	branchSwift = `// In application(_:didFinishLaunchingWithOptions:)
Branch.getInstance().initSession(launchOptions: launchOptions) { params, _ in
  print(params?["$deeplink_path"] ?? "no link")
}
// In application(_:continue:restorationHandler:)
return Branch.getInstance().continue(userActivity)
// In application(_:open:options:)
return Branch.getInstance().application(app, open: url, options: options)`

	branchKotlin = `// In Application.onCreate
Branch.getAutoInstance(this)

// In the launcher activity
private val onLink = Branch.BranchReferralInitListener { params, _ ->
  println(params?.optString("\$deeplink_path"))
}
override fun onStart() {
  super.onStart()
  Branch.sessionBuilder(this).withCallback(onLink).withData(intent.data).init()
}
override fun onNewIntent(intent: Intent) {
  super.onNewIntent(intent)
  setIntent(intent.putExtra("branch_force_new_session", true))
  Branch.sessionBuilder(this).withCallback(onLink).reInit()
}`

	branchJavaScript = `import branch from "react-native-branch";

branch.subscribe(({ params }) => console.log(params?.$deeplink_path));`

	branchDart = `await FlutterBranchSdk.init();
FlutterBranchSdk.listSession().listen((params) => print(params[r'$deeplink_path']));`
)

func (f filling) branchKey() string { return branchsdk.Key(f.key) }

func (f filling) branchConfig(format string) string {
	return fmt.Sprintf(format, quoted(f.branchKey()), quoted(f.base+branchsdk.Prefix))
}

func (f filling) branchDomains() string { return f.domains("branch_universal_link_domains", "") }

func (f filling) branchOnIOS() []Instruction {
	return append([]Instruction{{
		Title: "Point iOS at Tapline", Note: "In branch.json, which the app's target must copy into its bundle.",
		Code: f.branchConfig(branchIOSConfig),
	}}, f.iosLinks(f.branchDomains())...)
}

func (f filling) branchOnAndroid() []Instruction {
	return []Instruction{{
		Title: "Point Android at Tapline", Note: "In app/src/main/assets/branch.json.",
		Code: f.branchConfig(branchAndroidConfig),
	}, f.androidLinks()}
}

func branchIOSSteps(f filling) []Instruction {
	return slices.Concat(
		[]Instruction{{Title: "Install it", Note: "In the Podfile.", Code: `pod 'BranchSDK', '~> 3.14.0'`}},
		f.branchOnIOS(),
		[]Instruction{{Title: "Start it with the app", Note: "In the AppDelegate.", Code: branchSwift}})
}

func branchAndroidSteps(f filling) []Instruction {
	return slices.Concat(
		[]Instruction{{
			Title: "Install it", Note: "In app/build.gradle.kts.",
			Code: `implementation("io.branch.sdk.android:library:5.21.2")`,
		}},
		f.branchOnAndroid(),
		[]Instruction{{Title: "Start it with the app", Code: branchKotlin}})
}

func branchReactNativeSteps(f filling) []Instruction {
	return slices.Concat(
		[]Instruction{{
			Title: "Install it", Note: "Then start it in the AppDelegate and the main activity, as its own manual says.",
			Code: "npm install react-native-branch@6.9.0",
		}},
		f.branchOnIOS(), f.branchOnAndroid(),
		[]Instruction{{Title: "Open the link's screen", Code: branchJavaScript}})
}

// branchFlutterSteps also gives the native SDKs the key, since they start before the plugin has read its file.
func branchFlutterSteps(f filling) []Instruction {
	return slices.Concat(
		[]Instruction{
			{Title: "Install it", Code: "flutter pub add flutter_branch_sdk:9.3.1"},
			{
				Title: "Point it at Tapline", Note: "In assets/branch-config.json, which pubspec.yaml must list as an asset.",
				Code: f.branchConfig(branchFlutterConfig),
			},
			{Title: "Start it with the app", Code: branchDart},
		},
		f.iosLinks("<key>branch_key</key>\n<string>"+f.branchKey()+"</string>", f.branchDomains()),
		[]Instruction{f.androidLinks(), {
			Title: "Give Android the key", Note: "In the application element of AndroidManifest.xml.",
			Code: `<meta-data android:name="io.branch.sdk.BranchKey"` + "\n" + `  android:value="` + f.branchKey() + `" />`,
		}})
}
