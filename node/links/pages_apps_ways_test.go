package links_test

import (
	"encoding/json"
	"encoding/xml"
	"html"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"tapline/storage/accounts"
	"tapline/testenv"
	"tapline/testenv/pagetest"
)

var (
	codeBlock = regexp.MustCompile(`(?s)<pre tabindex="0">(.*?)</pre>`)
	wayLink   = regexp.MustCompile(`\?sdk=([\w-]+)#add`)
)

// codeOfWays follows the page's own links, and returns each way's blocks of code.
func codeOfWays(reader *pagetest.Client, page string) map[string][]string {
	code := map[string][]string{}
	for next := []string{wayLink.FindStringSubmatch(reader.Get(page).Body)[1]}; len(next) > 0; next = next[1:] {
		if code[next[0]] != nil {
			continue
		}
		body := reader.Get(page + "?sdk=" + next[0]).Says(http.StatusOK).Body
		for _, block := range codeBlock.FindAllStringSubmatch(body, -1) {
			code[next[0]] = append(code[next[0]], html.UnescapeString(block[1]))
		}
		for _, link := range wayLink.FindAllStringSubmatch(body, -1) {
			next = append(next, link[1])
		}
	}
	return code
}

func wantCode(t *testing.T, code map[string][]string, way string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if whole := strings.Join(code[way], "\n"); !strings.Contains(whole, text) {
			t.Errorf("the code for %s lacks %s:\n%s", way, text, whole)
		}
	}
}

func TestEachWayHasItsCodeFilledIn(t *testing.T) {
	n, account, owner := pagetest.Orchard(t, "PUBLIC_BASE_URL=https://links.example.com")
	account.Owner.Put("apps/"+account.AppID, `{"ios_bundle_id":"com.orchard.ios","android_package":"com.orchard.droid",
		"ios_app_scheme":"Orchard","android_app_scheme":"pears"}`).Want(http.StatusOK)
	code := codeOfWays(owner, setupPageOf(account))
	key, branchKey := account.SDK.Key, "key_live_"+strings.TrimPrefix(account.SDK.Key, "dtg_pub_")
	const branchURL = `"https://links.example.com/branch"`

	for _, way := range []string{"expo", "react-navigation", "react-native"} {
		wantCode(t, code, way, "npm install https://links.example.com/sdk/tapline-sdk.tgz",
			`url: "https://links.example.com"`, `key: "`+key+`"`)
	}
	wantCode(t, code, "expo", `"links": ["https://links.example.com/r/orchard"]`, `"scheme": "orchard"`,
		`"scheme": "pears"`, `"bundleIdentifier": "com.orchard.ios"`, `"package": "com.orchard.droid"`, "tapline-sdk/expo-router")
	wantCode(t, code, "react-navigation", `prefixes: ["orchard://", "pears://"]`)
	wantCode(t, code, "flutter", "add flutter_adto", "AdtoConfig(", "apiKey: '"+key+"'", "applinks:links.example.com",
		`android:pathPrefix="/r/orchard/"`, `android:scheme="pears"`, "<string>Orchard</string>")
	wantCode(t, code, "flutter-dectog", "add flutter_dectog", "FlutterDectog()", "baseUrl: 'https://links.example.com'")
	for _, way := range []string{"branch-ios", "branch-android", "branch-react-native"} {
		wantCode(t, code, way, `"branchKey": "`+branchKey+`"`, `"apiUrl": `+branchURL)
	}
	wantCode(t, code, "branch-ios", "<key>branch_universal_link_domains</key>\n<array>\n  <string>links.example.com<")
	wantCode(t, code, "branch-flutter", branchKey, `"apiUrlAndroid": `+branchURL, `"apiUrlIOS": `+branchURL)
	wantCode(t, code, "server", "tapline-sdk/server", "https://links.example.com/api/v1/links", account.AppID)
	for way, blocks := range code {
		for _, block := range blocks {
			if strings.Contains(block, "%!") || block[0] == '{' && !json.Valid([]byte(block)) ||
				block[0] == '<' && xml.Unmarshal([]byte("<a>"+block+"</a>"), new(struct{})) != nil {
				t.Errorf("%s has malformed code:\n%s", way, block)
			}
		}
	}
	owner.Get(setupPageOf(account)+"?sdk=branch-android").Says(http.StatusOK, "on a phone").Omits("Android needs HTTPS")

	viewer, _ := pagetest.Teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	for way, blocks := range codeOfWays(viewer, setupPageOf(account)) {
		if strings.Contains(strings.Join(blocks, ""), key[len(key)-32:]) {
			t.Errorf("a viewer sees the key under %s", way)
		}
	}
}

func TestTheCodeNamesSubdomainsAndCustomDomains(t *testing.T) {
	n, account, owner := pagetest.Orchard(t, "PUBLIC_BASE_URL=https://api.example.com", "ROOT_DOMAIN=links.example.com")
	pagetest.NewDomain(t, n, account)
	custom := n.Hosts.Custom().Serving[account.ID][0]
	code := codeOfWays(owner, setupPageOf(account))
	wantCode(t, code, "expo", `"links": ["https://`+custom+`", "https://orchard.links.example.com"]`,
		`url: "https://api.example.com"`)
	wantCode(t, code, "flutter", "linkRootDomain: 'links.example.com'", "linkDomains: ['"+custom+"']")
	wantCode(t, code, "branch-react-native", "<string>"+custom+"<", "applinks:orchard.links.example.com",
		`android:host="`+custom+`"`, `android:pathPrefix="/"`, `"apiUrl": "https://api.example.com/branch"`)
}

func TestANodeWithoutHTTPSWarnsOfBranchOnAndroid(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	for _, way := range []string{"branch-android", "branch-react-native", "branch-flutter"} {
		owner.Get(setupPageOf(account)+"?sdk="+way).Says(http.StatusOK, "Android needs HTTPS")
	}
	owner.Get(setupPageOf(account)+"?sdk=no-such-way").Says(http.StatusOK, "tapline-sdk/expo").Omits("Android needs HTTPS")
}

// An import can bring any text, so this goes round the form's checks.
func TestAnAppsTextStaysTextInItsCode(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	const text = `a"'</pre><b>&`
	n.Exec(`UPDATE apps SET ios_bundle_id = ?1, android_package = ?1, ios_app_scheme = ?1, android_app_scheme = ?1`, text)
	code := codeOfWays(owner, setupPageOf(account))
	var config struct {
		Expo struct{ Android struct{ Package string } }
	}
	if err := json.Unmarshal([]byte(code["expo"][1]), &config); err != nil || config.Expo.Android.Package != text {
		t.Errorf("app.json reads as %v, %v", config, err)
	}
	wantCode(t, code, "flutter", `android:scheme="`+html.EscapeString(text)+`"`, "<string>"+html.EscapeString(text))
	owner.Get(setupPageOf(account) + "?sdk=flutter").Omits("<b>&")
}

func TestThePagesCurlCreatesALink(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not installed")
	}
	n, account, owner := pagetest.Orchard(t)
	blocks := codeOfWays(owner, setupPageOf(account))["server"]
	curl := strings.ReplaceAll(blocks[len(blocks)-1], n.Hosts.Base.String(), n.URL)
	shell := exec.CommandContext(t.Context(), "sh", "-c", curl)
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "TAPLINE_KEY=" + account.Owner.Key}
	if answer := string(testenv.Must(shell.Output())); !strings.Contains(answer, `"app_id":"`+account.AppID) {
		t.Errorf("curl got %s", answer)
	}
}
