package demo_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"tapline/node/frame/api"
	"tapline/storage/webhooks"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// The client checks every answer against the document, so this test only has to ask for varied ones.
func TestTheDemosAnswersFitTheDocument(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, "RATE_LIMIT_IP=0", "WEBHOOK_ALLOW_PRIVATE=1")
	owner := n.Visitor().WithKey(n.CreateDemo(600, 10).APIKey)
	document, err := apitest.LoadDocument([]byte(n.Visitor().Get(api.DocumentPath).Body))
	if err != nil {
		t.Fatal(err)
	}
	askForEveryPayload(t, n, owner)

	for path, item := range document.Paths.Map() {
		if item.Get == nil || strings.Contains(path, "{") || strings.HasSuffix(path, ".zip") || strings.HasSuffix(path, ".csv") {
			continue
		}
		for _, query := range choicesOf(item.Get) {
			owner.Get(path + "?" + query).Want(http.StatusOK)
		}
	}
	for _, query := range []string{"event=clicks&event=installs&event=ltv", "group_by=timeseries,link&interval=24h"} {
		owner.Get("analytics?" + query).Want(http.StatusOK)
	}
	for _, rows := range []string{"clicks", "app-installs", "app-opens", "events"} {
		owner.Get(rows + "?limit=1000").Want(http.StatusOK)
	}
	for _, id := range n.Lines("min(id)", "app_installs GROUP BY match_source, match_confidence, matched, fraud_flags") {
		owner.Get("attribution?install_id=" + id).Want(http.StatusOK)
	}
	for _, id := range n.Lines("min(device_id)", "app_installs GROUP BY match_source, ad_campaign_seq, os") {
		owner.Get("devices/" + url.PathEscape(id) + "/export").Want(http.StatusOK)
	}
	for _, id := range n.Lines("min(customer_id)", "events WHERE customer_id IS NOT NULL GROUP BY type, reported_by") {
		owner.Get("customers/" + url.PathEscape(id) + "/export").Want(http.StatusOK)
	}
	owner.Get("customers/sharer/export").Want(http.StatusOK).Has("referrals_made.0.status", "converted")
}

// choicesOf returns a query for each value that a parameter lists.
func choicesOf(operation *openapi3.Operation) (queries []string) {
	for _, p := range operation.Parameters {
		schema := p.Value.Schema.Value
		if schema.Items != nil {
			schema = schema.Items.Value
		}
		for _, value := range schema.Enum {
			query := fmt.Sprint(p.Value.Name, "=", value)
			if query == "compare=custom" {
				query += "&compare_start=2026-01-01&compare_end=2026-01-07"
			}
			queries = append(queries, query)
		}
	}
	return queries
}

// askForEveryPayload also stores metadata that is no object, which a row then shows.
func askForEveryPayload(t *testing.T, n *nodetest.Node, owner apitest.Client) {
	t.Helper()
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(receiver.Close)
	hook := "webhooks/" + owner.Post("webhooks", map[string]any{"url": receiver.URL, "events": webhooks.Events}).
		Want(http.StatusCreated).Field("id")
	owner.Post(hook+"/test", nil).Want(http.StatusOK)
	owner.Post("links", `{"slug":"brief"}`).Want(http.StatusCreated)
	owner.Delete("links/brief").Want(http.StatusOK)
	slug := owner.Post("referral-links", `{"customer_id":"sharer"}`).Want(http.StatusCreated).Field("slug")
	install := owner.Post("app-installs", map[string]any{
		"os": "android", "device_id": "friend", "metadata": []int{1}, "ad_id": "an-ad-id", "ad_tracking_limited": true,
		"install_referrer": "dtg_click=0123456789abcdef&dtg_l=demo/" + slug,
	}).Want(http.StatusOK).Has("matched", true).Field("install_id")
	owner.Post("events", `{"install_id":"`+install+`","device_id":"friend","events":[{"type":"identify","customer_id":"friend"},
		{"type":"conversion","revenue":4.99,"metadata":"text"}]}`).Want(http.StatusOK)
	owner.Post("clicks", `{"slug":"`+slug+`","device_id":"friend","metadata":7}`).Want(http.StatusOK)
	owner.Post("app-opens", `{"slug":"`+slug+`","device_id":"friend"}`).Want(http.StatusOK)
	n.Settle()
	owner.Get("devices/friend/export").Want(http.StatusOK).Has("advertising_ids.0.ad_id", "an-ad-id")
	log := owner.Get(hook + "/deliveries").Want(http.StatusOK).Body
	for _, event := range []webhooks.Event{
		webhooks.AppInstalled, webhooks.EventConversion, webhooks.EventLead, webhooks.AppOpened, webhooks.ReferralConverted,
		webhooks.ClickRecorded, webhooks.LinkCreated, webhooks.LinkDeleted, webhooks.Test,
	} {
		if !strings.Contains(log, `"event":"`+string(event)+`"`) {
			t.Errorf("the log lacks %s", event)
		}
	}
}
