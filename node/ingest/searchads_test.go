package ingest_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/storage/webhooks"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/fakefiles"
	"tapline/testenv/sdktest"
)

var adServicesBodies = map[string]string{
	"paid": `{"attribution":true,"orgId":40669820,"campaignId":542370539,"adGroupId":542317095,"conversionType":"Download",
		"claimType":"Click","clickDate":"2026-03-05T09:41Z","countryOrRegion":"US"}`,
	"sample":  `{"attribution":true,"orgId":1234567890,"campaignId":1234567890}`,
	"organic": `{"attribution":false}`,
	"garbled": `<html>`,
	"huge":    `{"attribution":false}` + strings.Repeat(" ", 1<<20),
}

// startAdServices mocks Apple. A token lists the answers that it gets, and its last one repeats.
func startAdServices(t *testing.T, settings ...string) sdktest.Orchard {
	var mu sync.Mutex
	calls := map[string]int{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.Header.Get("Content-Type") != "text/plain" {
			t.Errorf("got %s of %s", r.Method, r.Header.Get("Content-Type"))
		}
		mu.Lock()
		defer mu.Unlock()
		token := string(testenv.Must(io.ReadAll(r.Body)))
		script := strings.Split(token, ",")
		next := script[min(calls[token], len(script)-1)]
		if calls[token]++; next == "hangup" {
			panic(http.ErrAbortHandler)
		}
		status := http.StatusOK
		_, _ = fmt.Sscanf(next, "%d", &status)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, adServicesBodies[next])
	}))
	t.Cleanup(server.Close)
	return sdktest.Start(t, append(settings, "ASA_URL="+server.URL, "ASA_RETRY_DELAY_MS=1")...)
}

func awaitAttempts(o sdktest.Orchard, installID string, want int64) {
	o.T.Helper()
	apitest.Eventually(o.T, "the first attempts", func() bool { return o.Count(`SELECT asa_attempts FROM app_installs WHERE id = ?`, installID) >= want })
}

func TestEveryAnswerOfAppleAtOnceAndHourly(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := startAdServices(t)
	o.Write(func(tx *storage.Tx) error {
		listener := webhooks.Settings{URL: storage.Text(fakefiles.Start(t).URL),
			Events: []webhooks.Event{webhooks.AppInstallUpdated}, Active: true}
		_, err := webhooks.Create(tx, webhooks.Webhook{AccountID: o.ID, SealedSecret: o.Box.Seal("secret"), Settings: listener})
		return err
	})
	type state struct {
		status   string
		attempts int64
	}
	tests := map[string][2]state{ // after the install, and after the job
		"paid":             {{"resolved", 1}, {"resolved", 1}},
		"404,404,paid":     {{"resolved", 3}, {"resolved", 3}},
		"404,404,404,paid": {{"pending", 3}, {"resolved", 4}},
		"organic":          {{"no_attribution", 1}, {"no_attribution", 1}},
		"sample":           {{"no_attribution", 1}, {"no_attribution", 1}},
		"500,organic":      {{"pending", 1}, {"no_attribution", 2}},
		"400":              {{"invalid", 1}, {"invalid", 1}},
		"500,400":          {{"pending", 1}, {"invalid", 2}},
		"404":              {{"pending", 3}, {"pending", 4}},
		"503":              {{"pending", 1}, {"pending", 2}},
		"hangup":           {{"pending", 1}, {"pending", 2}},
		"garbled":          {{"pending", 1}, {"pending", 2}},
		"huge":             {{"pending", 1}, {"pending", 2}},
	}
	ids := map[string]string{}
	for token, want := range tests {
		ids[token] = install(o, object{"os": "ios", "asa_token": token})
		awaitAttempts(o, ids[token], want[0].attempts)
	}
	for stage := range 2 {
		if stage == 1 {
			o.RunJobTo("search-ads", jobruns.Succeeded)
		}
		for token, want := range tests {
			o.WantRows("'"+token+"'; asa_status; asa_attempts", "app_installs WHERE id = '"+ids[token]+"'",
				fmt.Sprint(token, "|", want[stage].status, "|", want[stage].attempts))
		}
	}
	o.SDK.Get("attribution?install_id="+ids["paid"]).Has("matched", false).Has("apple_search_ads.status", "resolved")
	o.WantRows("asa_attribution ->> 'campaign_id'; asa_attribution ->> 'click_date'",
		"app_installs WHERE id = '"+ids["paid"]+"'", "542370539|2026-03-05T09:41Z")
	o.WantRows("count(*)", "webhook_deliveries WHERE event = 'app.install_updated'", "3")

	o.SDK.Post("app-installs/"+ids["400"]+"/claim", object{"asa_token": "404,organic"}).Want(http.StatusOK)
	awaitAttempts(o, ids["400"], 2)
	o.WantRows("asa_status", "app_installs WHERE id = '"+ids["400"]+"'", "no_attribution")

	o.Advance(day + time.Minute)
	if job := o.RunJobTo("search-ads", jobruns.Succeeded); job.Counts["expired"] != 5 {
		t.Errorf("got %+v", job)
	}
	o.WantRows("sum(asa_attempts)", "app_installs WHERE asa_status = 'expired'", "12")
	o.WantRows("id", "app_installs WHERE asa_token IS NOT NULL OR asa_status IS NOT NULL AND asa_resolved_at IS NULL")
}

func TestABacklogOfTokensIsSpreadOverRunsOldestFirst(t *testing.T) {
	o := startAdServices(t, "ASA_RETRY_BATCH=2")
	for _, token := range []string{"500,organic", "502,organic", "503,organic"} {
		awaitAttempts(o, install(o, object{"asa_token": token}), 1)
	}
	const statuses = "app_installs WHERE asa_status IS NOT NULL ORDER BY seq"
	o.RunJobTo("search-ads", jobruns.Succeeded)
	o.WantRows("asa_status", statuses, "no_attribution", "no_attribution", "pending")
	o.RunJobTo("hourly", jobruns.Succeeded)
	o.WantRows("asa_status", statuses, "no_attribution", "no_attribution", "no_attribution")
}
