package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

// agent is the SDK's own client.
type agent struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, n *nodetest.Node, key string) agent {
	t.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: n.URL + "/mcp", HTTPClient: &http.Client{Transport: bearer(key)}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return agent{session, t}
}

func (a agent) call(tool, arguments string, fails bool, parts []string) string {
	a.t.Helper()
	result, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.t.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != fails || result.StructuredContent == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) }) {
		a.t.Fatalf("%s %s answered %s\nwant failure %t, and %q", tool, arguments, text, fails, parts)
	}
	return text
}

// gets checks parts of a tool's answer, and returns all of it.
func (a agent) gets(tool, arguments string, parts ...string) string {
	a.t.Helper()
	return a.call(tool, arguments, false, parts)
}

func (a agent) isRefused(tool, arguments, reason string) {
	a.t.Helper()
	a.call(tool, arguments, true, []string{reason})
}

func start(t *testing.T, settings ...string) (*nodetest.Node, nodetest.Account) {
	t.Parallel()
	n := nodetest.Start(t, settings...)
	account := n.NewAccount("orchard")
	return n, account
}

func TestAClientCreatesALinkAndReadsItsFigures(t *testing.T) {
	n, account := start(t)
	a := connect(t, n, account.Owner.Key)
	a.gets("create_app", apitest.App, `"name":"Orchard"`)
	var link struct{ URL string }
	if err := json.Unmarshal([]byte(a.gets("create_link", `{"slug":"pears","campaign":"spring"}`)), &link); err != nil {
		t.Fatal(err)
	}
	tap := n.Visitor().With("User-Agent", apitest.Android).Get(strings.TrimPrefix(link.URL, n.Hosts.Base.String()))
	account.SDK.Post("app-installs", fmt.Sprintf(`{"os":"android","device_id":"phone","package_name":"com.orchard.app","install_referrer":%q}`, tap.Referrer()))
	n.Settle()

	a.gets("get_link", `{"slug":"pears"}`, `"click_count":1`)
	a.gets("analytics", `{"link":"pears","group_by":"none","event":["clicks","installs"],"limit":5}`,
		`{"clicks":1,"installs":1,"conversion":100}`)
	a.gets("get_attribution", `{"device_id":"phone"}`, `"matched":true`)
	a.gets("overview", `{"range":"30d"}`, `"name":"30d"`, `"clicks":1`, `"pears"`)
	a.gets("attribution_quality", `{}`, `"name":"7d"`, `"delays":1`)
	a.gets("retention", `{"days":7,"link":"pears"}`, `"devices":1,"untracked":0`)
	a.gets("campaigns", `{"country":"-DE"}`, `"dimension":"country"`, `"payback":"no_cost"`)
	a.gets("retention", `{"link":"plums"}`, `"devices":0,"untracked":0`)
	a.gets("setup_status", `null`, `"title":"A link has earned an install","done":true`)
	a.gets("get_flutter_snippet", `{}`, account.SDK.Key, n.Hosts.Base.String())
	if got := n.Count(`SELECT count(*) FROM audit_events WHERE action = 'link.created' AND actor_type = 'account_key' AND request_id IS NOT NULL`); got != 1 {
		t.Errorf("%d audit entries for the link, want 1", got)
	}
	connect(t, n, n.NewAccount("rival").Owner.Key).isRefused("get_link", `{"slug":"pears"}`, "not_found: ")
}

func TestAClientReadsWhatAdsEarnedAndWhoReportedIt(t *testing.T) {
	n, account := start(t)
	a := connect(t, n, account.Owner.Key)
	for _, source := range []string{"reddit", "snap"} {
		launch := fmt.Sprintf(`{"os":"android","device_id":%q,"install_referrer":"utm_source=%[1]s"}`, source)
		account.SDK.Post("app-installs", launch).Want(http.StatusOK)
		purchase := fmt.Sprintf(`{"device_id":%q,"events":[{"type":"conversion","revenue":5,"customer_id":"ada"}]}`, source)
		account.SDK.Post("events", purchase).Want(http.StatusOK)
		n.Advance(time.Minute)
	}
	account.Owner.Post("events", `{"events":[{"type":"conversion","revenue":2,"customer_id":"ada"}]}`).Want(http.StatusOK)

	a.gets("get_attribution", `{"device_id":"snap"}`, `"matched":false`, `"ad_campaign":{"network":"snap"`)
	const revenue = `{"event":["revenue"],"group_by":"network"`
	a.gets("analytics", revenue+`}`, `[{"network":"reddit","revenue":7},{"network":"snap","revenue":5}]`, `"unconverted":[]`)
	a.gets("analytics", revenue+`,"attribution":"first_touch"}`, `[{"network":"reddit","revenue":12}]`)
	a.gets("analytics", revenue+`,"reported_by":"server"}`, `[{"network":"reddit","revenue":2}]`)
}

func TestEveryOtherToolWorks(t *testing.T) {
	n, account := start(t)
	a := connect(t, n, account.Owner.Key)
	app := account.Owner.Post("apps", apitest.App).Field("id")
	a.gets("update_app", `{"id":"`+app+`","name":"Grove"}`, `"name":"Grove"`, "com.orchard.app")
	a.gets("list_apps", `{}`, app)
	a.gets("create_links", `{"links":[{"slug":"pears"},{"slug":"no good"},{"slug":"plums"}]}`, `"slug":"plums"`, `"index":1`)
	a.gets("upsert_link", `{"slug":"pears","label":"Poster"}`, `"label":"Poster"`)
	a.gets("update_link", `{"slug":"pears","label":null,"metadata":{"coupon":"PEAR"}}`, `"label":null`)
	a.gets("resolve_link", `{"slug":"pears"}`, `"coupon":"PEAR"`)
	a.gets("list_links", `{"limit":1}`, `"next_cursor":"`)
	a.gets("create_temp_link", `{"target":"https://orchard.example/","ttlSeconds":600}`, `"ttl_seconds":600`)
	a.gets("list_temp_links", `{"include_deleted":true}`, `"ttl_seconds":600`)
	a.gets("create_link", `{"tags":["Äpfel"]}`, `"tags":["Äpfel"]`)
	a.gets("update_links", `{"slugs":["plums"],"add_tags":["äpfel","Obst"]}`, `"changed":1`)
	a.gets("list_links", `{"tag":["ÄPFEL","obst"],"sort":"slug","order":"desc","limit":1}`, `"slug":"plums"`, `"next_cursor":null`)
	a.isRefused("list_links", `{"sort":"age"}`, "invalid_request: sort must be")
	a.gets("copy_link", `{"slug":"plums","label":"Again"}`, `"tags":["äpfel","Obst"]`, `"label":"Again"`)
	a.gets("delete_link", `{"slug":"pears","permanent":false}`)
	a.gets("restore_link", `{"slug":"pears"}`, `"deleted_at":null`)
	a.gets("delete_link", `{"slug":"pears","permanent":true}`)
	a.isRefused("restore_link", `{"slug":"pears"}`, "not_found: ")

	listed, err := a.ListTools(t.Context(), nil)
	if err != nil || len(listed.Tools) != 24 {
		t.Fatalf("the tools are %v: %v", listed, err)
	}
	tool := listed.Tools[slices.IndexFunc(listed.Tools, func(tool *mcp.Tool) bool { return tool.Name == "update_link" })]
	schema, _ := json.Marshal(tool.InputSchema)
	label := `"label":{"description":"Free text that is stored on each click, and reaches the app.","type":["string","null"]}`
	if tool.Annotations.ReadOnlyHint || !strings.Contains(string(schema), `"required":["slug"]`) || !strings.Contains(string(schema), label) {
		t.Errorf("update_link takes %s", schema)
	}
}

func TestBadCallsAreToolErrors(t *testing.T) {
	n, account := start(t)
	a, app := connect(t, n, account.Owner.Key), connect(t, n, account.SDK.Key)
	a.isRefused("create_link", `{"slug":"a b"}`, "invalid_request: slug")
	a.isRefused("get_link", `{}`, "invalid_request: slug is required")
	a.isRefused("get_link", `{"slug":"../apps%"}`, "not_found: ")
	a.isRefused("analytics", `{"colour":"red"}`, "invalid_request: ")
	a.isRefused("overview", `{"range":"1y"}`, "invalid_request: range")
	a.isRefused("retention", `{"days":"many"}`, "invalid_request: days")
	app.isRefused("list_links", `{}`, "insufficient_scope: ")
	app.isRefused("get_link", `{"slug":"pears"}`, "not_found: ")
	app.isRefused("create_link", `{"slug":"pears"}`, "insufficient_scope: ")
	for _, tool := range []string{"overview", "attribution_quality", "retention", "analytics", "list_apps", "setup_status", "get_flutter_snippet"} {
		app.isRefused(tool, `{}`, "account_key_required: ")
	}
}

func TestTheTransport(t *testing.T) {
	n, account := start(t, "RATE_LIMIT_ACCOUNT=4")
	n.SetClock(time.Now().Truncate(time.Minute))
	account.Owner.Post("links", `{"slug":"mcp","fallback_url":"https://orchard.example/mcp"}`).Want(http.StatusCreated)
	if got := n.Visitor().With("Host", "orchard.localhost").With("User-Agent", apitest.Desktop).Get("/mcp").Header.Get("Location"); got != "https://orchard.example/mcp" {
		t.Errorf("the link named mcp led to %q", got)
	}
	const message = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_link","arguments":{"slug":"mcp"}}}`
	client := n.Visitor().With("Host", "tapline.example").With("Content-Type", "application/json").
		With("Accept", "application/json, text/event-stream")
	client.Get("/mcp").Want(http.StatusMethodNotAllowed)
	client.Post("/mcp", message).WantError(http.StatusUnauthorized, "missing_api_key")
	client.With("Authorization", "Bearer dtg_0").Post("/mcp", message).WantError(http.StatusUnauthorized, "invalid_api_key")
	client = client.With("Authorization", "Bearer "+account.Owner.Key)
	client.Post("/mcp", message).Want(http.StatusOK).Has("result.structuredContent.slug", "mcp") // it counts twice
	client.Post("/mcp", message).Want(http.StatusOK).Has("result.structuredContent.error.code", "rate_limited")
	client.Post("/mcp", message).WantError(http.StatusTooManyRequests, "rate_limited")
}
