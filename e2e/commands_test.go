package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

func wantFailure(t *testing.T, n *harness.Node, mentioning string, args ...string) {
	t.Helper()
	if _, err := n.Try(args...); err == nil || !strings.Contains(err.Error(), mentioning) {
		t.Errorf("tapline %q: got %v, want a failure that mentions %q", args, err, mentioning)
	}
}

func wantOutput(t *testing.T, n *harness.Node, mentioning string, args ...string) {
	t.Helper()
	if output, err := n.Try(args...); err != nil || !strings.Contains(output, mentioning) {
		t.Errorf("tapline %q: got %v %s, want %q", args, err, output, mentioning)
	}
}

func TestCommandsOnALoneNode(t *testing.T) {
	t.Parallel()
	n := harness.NewNode(t, "lone")
	wantFailure(t, n, "no node is running", "status")
	n.Start()
	apitest.Eventually(t, "advice on what to do next", func() bool { return strings.Contains(n.Log(), "tapline account create") })
	account := n.Seed()

	wantOutput(t, n, "(primary)", "status")
	wantOutput(t, n, `"role": "primary"`, "--json", "status")
	wantOutput(t, n, "agrees", "cluster", "verify")
	wantFailure(t, n, "is taken", "account", "create", "--username", "Orchard", "--email", "other@example.com")
	wantFailure(t, n, "reserved", "account", "create", "--username", "www", "--email", "other@example.com")

	wantOutput(t, n, `"id": 9007199254740993`, "sql", "SELECT 9007199254740993 AS id", "--json")
	wantOutput(t, n, "[]", "sql", "SELECT * FROM clicks", "--json")
	wantOutput(t, n, `"a\x1b[2J"`, "sql", "SELECT 'a' || char(27) || '[2J'")
	wantFailure(t, n, "readonly", "sql", "DELETE FROM links")
	wantFailure(t, n, "one statement", "sql", "SELECT 1; SELECT 2")

	wantOutput(t, n, `"slug":"plums"`, "api", "POST", "links", `{"slug":"plums"}`, "--url", n.URL, "--key", account.APIKey)
	wantFailure(t, n, "invalid_request", "api", "POST", "links", `{"slug":`, "--url", n.URL, "--key", account.APIKey)
	wantFailure(t, n, "TAPLINE_KEY", "api", "GET", "links", "--url", n.URL)

	n.Phone().With("X-Forwarded-For", "203.0.113.9").Get(harness.LinkPath).Want(http.StatusFound)
	n.Stop()
	for _, private := range []string{account.APIKey, account.SDKKey, account.Email, "203.0.113.9"} {
		if strings.Contains(n.Log(), private) {
			t.Errorf("the log holds %s", private)
		}
	}
}

func TestANodeRefusesToStartAndLosesNothing(t *testing.T) {
	t.Parallel()
	n := harness.NewNode(t, "lone")
	n.Start()
	account := n.Seed()
	wantFailure(t, n, "in use by another Tapline", "serve", "--http-addr", "127.0.0.1:0")
	wantFailure(t, n, "HTTP_ADDR", "serve", "--data-dir", t.TempDir())
	wantOutput(t, n, "(primary)", "status")
	n.Stop()

	settings := n.Env
	for _, bad := range []string{
		"HTTP_ADDR=8787", "VOTERS=many", "VOTERS=0", "PEERS=127.0.0.1:1", "CLUSTER_SECRET=short", "TRUSTED_PROXIES=nginx",
		"CLUSTER_SECRET=not the generated secret", "PUBLIC_BASE_URL=links.example", "STORE_RAW_IP=perhaps",
	} {
		name, _, _ := strings.Cut(bad, "=")
		n.Env = slices.Concat(settings, []string{bad})
		wantFailure(t, n, name, "serve")
	}
	n.Env = settings

	identityPath := filepath.Join(n.Dir, "node.json")
	identity, err := os.ReadFile(identityPath)
	if err != nil {
		t.Fatal(err)
	}
	writeIdentity := func(text string) {
		if err := os.WriteFile(identityPath, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	writeIdentity(strings.Replace(string(identity), `"format": `, `"format": 9`, 1))
	wantFailure(t, n, "newer Tapline", "serve")
	writeIdentity(string(identity))

	n.Start()
	n.Client(account.APIKey).Get("links/pears").Want(http.StatusOK)
}
