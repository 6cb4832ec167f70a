package links_test

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tapline/testenv"
	"tapline/testenv/pagetest"
)

func TestThePageImportsWhatThePackageExports(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	var manifest struct {
		Exports map[string]json.RawMessage
		Peers   map[string]string `json:"peerDependencies"`
	}
	if err := json.Unmarshal(testenv.Must(os.ReadFile("../../sdk/package.json")), &manifest); err != nil {
		t.Fatal(err)
	}
	code := codeOfWays(owner, setupPageOf(account))
	imports := regexp.MustCompile(`import \{ (\w+) \} from "tapline-sdk(/[\w-]+)"`)
	for way, blocks := range code {
		for _, found := range imports.FindAllStringSubmatch(strings.Join(blocks, "\n"), -1) {
			var entry struct{ Types string }
			_ = json.Unmarshal(manifest.Exports["."+found[2]], &entry) // one that is missing names no file
			declared, err := os.ReadFile("../../sdk/" + entry.Types)
			if err != nil || !regexp.MustCompile(`export .*\b`+found[1]+`\b`).Match(declared) {
				t.Errorf("%s: tapline-sdk%s does not export %s (%v)", way, found[2], found[1], err)
			}
		}
	}
	installed := strings.Fields(code["expo"][0])
	for peer := range manifest.Peers {
		if strings.HasPrefix(peer, "expo-") && peer != "expo-router" && !slices.Contains(installed, peer) {
			t.Errorf("the page does not install %s", peer)
		}
	}
}

func TestThePagesCodeRunsWithThePackage(t *testing.T) {
	testenv.Slow(t, "it starts Node.js")
	if exec.CommandContext(t.Context(), "node", "-e", "URL.canParse('')").Run() != nil {
		t.Skip("Node.js 20 is not installed")
	}
	n, account, owner := pagetest.Orchard(t, "PUBLIC_BASE_URL=https://links.example.com")
	account.Owner.Put("apps/"+account.AppID, `{"ios_app_scheme":"Orchard","android_app_scheme":"pears"}`).Want(http.StatusOK)
	code := codeOfWays(owner, setupPageOf(account))
	prints := func(script, want string) {
		t.Helper()
		node := exec.CommandContext(t.Context(), "node", "--input-type=module", "-e", script)
		node.Dir, node.Env = "../../sdk", []string{"TAPLINE_KEY=" + account.ServerKey("write").Key}
		if got, err := node.CombinedOutput(); err != nil || !strings.HasPrefix(string(got), want) {
			t.Errorf("%s\nprinted %s (%v), want %s", script, got, err, want)
		}
	}
	prints(strings.Replace(code["server"][2], "https://links.example.com", n.URL, 1), "https://links.example.com/r/orchard/")
	prints(`import { withTapline } from "./plugin/index.js";
		const { expo } = `+code["expo"][1]+`;
		const { ios, android, scheme } = withTapline(expo, expo.plugins[0][1]);
		console.log([ios.associatedDomains, android.intentFilters[0].data[0].pathPrefix, scheme].join(" "));`,
		"applinks:links.example.com /r/orchard/ pears,orchard")
}
