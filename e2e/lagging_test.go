package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"tapline/e2e/harness"
	"tapline/node/frame/auth"
	"tapline/testenv/apitest"
)

// The SDK acts on "not found", and never asks again.
func TestAReplicaThatIsBehindDeniesNothing(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	keys := c.Seed()
	primary := c.Primary()
	behind := c.Others(primary)[0]
	c.Partition(behind)

	owner := primary.Client(keys.APIKey)
	owner.Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)
	owner.Post("temp-links", `{"slug":"brief"}`).Want(http.StatusCreated)
	install := owner.Post("app-installs", `{"device_id":"phone"}`).Want(http.StatusOK).Field("install_id")
	newcomer := harness.Run[auth.CreatedAccount](primary, "account", "create", "--username", "vineyard", "--email", "vineyard@example.com")

	calls := []struct {
		key, method, path string
		body              any
	}{
		{newcomer.SDKKey, http.MethodGet, "sdk-config", nil},
		{"", http.MethodGet, "resolve/orchard/plums", nil},
		{keys.SDKKey, http.MethodGet, "links/plums", nil},
		{keys.SDKKey, http.MethodGet, "temp-links/brief", nil},
		{keys.APIKey, http.MethodPut, "links/plums", `{"label":"ripe"}`},
		{keys.SDKKey, http.MethodPost, "clicks", `{"slug":"plums"}`},
		{keys.SDKKey, http.MethodPost, "app-opens", `{"slug":"plums"}`},
		{keys.SDKKey, http.MethodGet, "attribution?install_id=" + install, nil},
		{keys.SDKKey, http.MethodGet, "attribution?device_id=phone", nil},
		{keys.SDKKey, http.MethodPost, "app-installs/" + install + "/claim", `{}`},
		{keys.SDKKey, http.MethodPost, "app-installs", `{"install_attempt_id":"attempt-1"}`},
	}
	wantAll := func(status int, retryAfter string) {
		var all sync.WaitGroup // a call is held for seconds
		for _, call := range calls {
			all.Go(func() {
				answer, err := behind.Client(call.key).Try(t.Context(), call.method, call.path, call.body)
				if err != nil || answer.Status != status || answer.Header.Get("Retry-After") != retryAfter {
					t.Errorf("%s %s: %d %v %s %v, want %d", call.method, call.path, answer.Status, answer.Header, answer.Body, err, status)
				}
			})
		}
		all.Wait()
	}
	wantAll(http.StatusServiceUnavailable, "5")
	app := behind.Client(keys.SDKKey)
	events := func(install string) apitest.Response {
		return app.Post("events", `{"install_id":"`+install+`","events":[{"type":"custom"}]}`).Want(http.StatusOK)
	}
	if answer := events(install); strings.Contains(answer.Body, "reregister") {
		t.Errorf("an install was disowned: %s", answer.Body)
	}
	app.Get("resolve/orchard/Pears").Want(http.StatusOK).Has("slug", "pears")
	if miss := behind.Phone().Get("/r/orchard/plums").Want(http.StatusNotFound); miss.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("a miss may be cached: %v", miss.Header)
	}

	c.Heal()
	c.Settle()
	wantAll(http.StatusOK, "")
	events("nobody").Has("action", "reregister")
	app.Get("resolve/orchard/figs").WantError(http.StatusNotFound, "not_found")
	app.WithKey("dtg_pub_"+strings.Repeat("0", 32)).Get("sdk-config").WantError(http.StatusUnauthorized, "invalid_api_key")
}

func TestANodeThatCannotMigrateYetAnswersTaps(t *testing.T) {
	t.Parallel()
	next := harness.BinaryWithMigration(t, `ALTER TABLE clicks ADD COLUMN next TEXT;`)
	c := harness.StartRelease(t, 3)
	c.Seed()
	upgraded := c.Others(c.Primary())[0]
	upgraded.Stop()
	c.Partition(upgraded)
	upgraded.Binary = next
	upgraded.Start()

	upgraded.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	if upgraded.Count(`SELECT count(*) FROM pragma_table_info('clicks') WHERE name = 'next'`) != 0 {
		t.Fatal("the node migrated with no primary")
	}
	c.Heal()
	upgraded.AwaitCaughtUp()
	c.Verify()
	c.WantCount(1, `SELECT count(*) FROM clicks WHERE next IS NULL`)
}
