package e2e

import (
	"net/http"
	"strings"
	"testing"

	"tapline/e2e/harness"
)

func TestACutOffNodeKeepsActivityAndHoldsBackPurchases(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	keys := c.Seed()
	primary := c.Primary()
	cutOff := c.Others(primary)[0]
	referrer := primary.Phone().Get(harness.LinkPath).Referrer()
	c.Partition(cutOff)
	app, lagging := primary.Client(keys.SDKKey), cutOff.Client(keys.SDKKey)
	install := app.Post("app-installs", map[string]string{"device_id": "phone", "install_referrer": referrer}).Field("install_id")
	batch := func(event string) string { return `{"install_id":"` + install + `","events":[` + event + `]}` }

	identify := batch(`{"type":"identify","customer_id":"ada","client_event_id":"event-001"}`)
	if answer := lagging.Post("events", identify).Want(http.StatusOK); strings.Contains(answer.Body, "reregister") {
		t.Errorf("a lagging node disowned an install: %s", answer.Body)
	}
	lagging.Post("app-opens", `{"slug":"pears","device_id":"phone"}`).Want(http.StatusOK)
	lagging.Post("device-ping", `{"device_id":"phone"}`).Want(http.StatusOK)
	purchase := batch(`{"type":"conversion","revenue":4.99}`)
	lagging.Post("events", purchase).WantError(http.StatusServiceUnavailable, "unavailable")
	app.Post("events", purchase).Has("accepted", 1)
	app.Post("events", identify).Want(http.StatusOK)

	c.Heal()
	c.Verify()
	c.WantCount(3, `SELECT count(*) FROM events WHERE matched_slug = 'pears'`)
	c.WantCount(1, `SELECT count(*) FROM device_days`)
	cutOff.Client(keys.APIKey).Get("analytics?group_by=link").Has("data.0.revenue", 4.99).Has("data.0.leads", 1).Has("data.0.opens", 1)
}
