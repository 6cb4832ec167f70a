package links

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"tapline/node/frame/auth"
	"tapline/node/frame/hosts"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// KeyForApps returns the oldest SDK key that is safe in an app, and its text, or "" if there is none. It avoids a
// key that can change links, since anyone can take a key out of an app.
func KeyForApps(q storage.Querier, issuer *auth.Issuer, accountID int64) (accounts.Key, string, error) {
	keys, err := accounts.ActiveKeys(q, accountID, accounts.SDKKey)
	for _, key := range keys {
		if text := issuer.Reveal(key); text != "" && !key.Allows(accounts.ScopeLinksWrite) {
			return key, text, nil
		}
	}
	return accounts.Key{}, "", err
}

// filling is what set-up code is filled in with.
type filling struct {
	base    string // the node's URL
	key     string
	app     links.App
	origins []url.URL // where the links that can open the app begin
	root    string    // of the accounts' subdomains, if it is not the node's own host
	custom  []string  // domains
}

func fillingFor(h *hosts.Hosts, account accounts.Account, app links.App, sdkKey string) filling {
	f := filling{
		base: h.Base.String(), key: sdkKey, app: app, origins: h.AppOrigins(account), custom: h.Custom().Serving[account.ID],
	}
	if len(f.origins) == 0 {
		f.origins = []url.URL{{Scheme: "https", Host: "YOUR_CUSTOM_DOMAIN", Path: "/"}}
	}
	if root := hosts.Name(h.Root); h.Subdomains && root != hosts.Name(h.Base.Host) {
		f.root = root
	}
	return f
}

// Snippets are what a Flutter app needs, in each of its three places.
type Snippets struct {
	Dart         string `json:"dart"`
	Entitlements string `json:"ios_entitlements"`
	Manifest     string `json:"android_manifest"`
}

// SnippetsFor fills in an account's hosts, and one of its SDK keys.
func SnippetsFor(h *hosts.Hosts, account accounts.Account, sdkKey string) Snippets {
	f := fillingFor(h, account, links.App{}, sdkKey)
	return Snippets{Dart: f.dart("Dectog"), Entitlements: f.entitlements(), Manifest: f.manifest()}
}

const (
	domainsSnippet = `<key>%s</key>
<array>%s
</array>`

	urlTypesSnippet = `<key>CFBundleURLTypes</key>
<array><dict>
  <key>CFBundleURLSchemes</key>
  <array><string>%s</string></array>
</dict></array>`

	filterSnippet = `<intent-filter%s>
  <action android:name="android.intent.action.VIEW" />
  <category android:name="android.intent.category.DEFAULT" />
  <category android:name="android.intent.category.BROWSABLE" />
  <data %s />
</intent-filter>`

	appLinkData = `android:scheme="https" android:host="%s"
        android:pathPrefix="%s"`
)

func (f filling) entitlements() string {
	return f.domains("com.apple.developer.associated-domains", "applinks:")
}

// domains is an entry of a property list.
func (f filling) domains(key, prefix string) string {
	var items strings.Builder
	for _, origin := range f.origins {
		fmt.Fprintf(&items, "\n  <string>%s%s</string>", prefix, origin.Hostname())
	}
	return fmt.Sprintf(domainsSnippet, key, &items)
}

func (f filling) manifest() string {
	var filters []string
	for _, origin := range f.origins {
		data := fmt.Sprintf(appLinkData, origin.Hostname(), origin.Path)
		filters = append(filters, fmt.Sprintf(filterSnippet, ` android:autoVerify="true"`, data))
	}
	if scheme := string(f.app.AndroidScheme); scheme != "" {
		filters = append(filters, fmt.Sprintf(filterSnippet, "", `android:scheme="`+html.EscapeString(scheme)+`"`))
	}
	return strings.Join(filters, "\n")
}

// iosLinks lets links open an app that has an Xcode project. The entries go in its Info.plist.
func (f filling) iosLinks(entries ...string) []Instruction {
	steps := []Instruction{{
		Title: "Let iOS open links", Code: f.entitlements(),
		Note: "In the .entitlements file of " + cmp.Or(string(f.app.IOSBundleID), "the app") + ".",
	}}
	if scheme := string(f.app.IOSScheme); scheme != "" {
		entries = append(slices.Clip(entries), fmt.Sprintf(urlTypesSnippet, html.EscapeString(scheme)))
	}
	if len(entries) == 0 {
		return steps
	}
	return append(steps, Instruction{Title: "Add to Info.plist", Code: strings.Join(entries, "\n")})
}

func (f filling) androidLinks() Instruction {
	return Instruction{
		Title: "Let Android open links", Code: f.manifest(),
		Note: "In AndroidManifest.xml, in the main activity of " + cmp.Or(string(f.app.AndroidPackage), "the app") + ".",
	}
}

// quoted is a string of JSON, and so of JavaScript.
func quoted[Text ~string](text Text) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}

func shellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
