package links

import (
	"fmt"
	"net/url"
	"strings"

	"tapline/node/frame/hosts"
	"tapline/storage/accounts"
)

// Snippets are what an app needs, in each of its three places.
type Snippets struct {
	Dart         string `json:"dart"`
	Entitlements string `json:"ios_entitlements"`
	Manifest     string `json:"android_manifest"`
}

const dartSnippet = `import 'package:flutter_dectog/flutter_dectog.dart';

final dectog = FlutterDectog();

Future<void> startLinks() async {
  await dectog.initialize(DectogConfig(
    apiKey: '%s',
    baseUrl: '%s',%s
  ));
}`

const entitlementsSnippet = `<key>com.apple.developer.associated-domains</key>
<array>%s
</array>`

const appLinkSnippet = "\n  <string>applinks:%s</string>"

const manifestSnippet = `<intent-filter android:autoVerify="true">
  <action android:name="android.intent.action.VIEW" />
  <category android:name="android.intent.category.DEFAULT" />
  <category android:name="android.intent.category.BROWSABLE" />
  <data android:scheme="https" android:host="%s"
        android:pathPrefix="%s" />
</intent-filter>`

// SnippetsFor fills in an account's hosts, and one of its SDK keys.
func SnippetsFor(h *hosts.Hosts, account accounts.Account, sdkKey string) Snippets {
	var more strings.Builder
	if root := hosts.Name(h.Root); h.Subdomains && root != hosts.Name(h.Base.Host) {
		fmt.Fprintf(&more, "\n    linkRootDomain: '%s',", root)
	}
	origins := h.AppOrigins(account)
	if len(origins) == 0 {
		origins = []url.URL{{Host: "YOUR_CUSTOM_DOMAIN", Path: "/"}}
	}
	var appLinks, filters []string
	for _, origin := range origins {
		appLinks = append(appLinks, fmt.Sprintf(appLinkSnippet, origin.Hostname()))
		filters = append(filters, fmt.Sprintf(manifestSnippet, origin.Hostname(), origin.Path))
	}
	custom := h.Custom().Serving[account.ID]
	if len(custom) > 0 {
		fmt.Fprintf(&more, "\n    linkDomains: ['%s'],", strings.Join(custom, "', '"))
	}
	return Snippets{
		Dart:         fmt.Sprintf(dartSnippet, sdkKey, &h.Base, &more),
		Entitlements: fmt.Sprintf(entitlementsSnippet, strings.Join(appLinks, "")),
		Manifest:     strings.Join(filters, "\n"),
	}
}
