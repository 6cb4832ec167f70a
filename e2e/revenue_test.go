package e2e

import (
	"net/http"
	"strings"
	"testing"

	"tapline/e2e/harness"
	"tapline/testenv/fakeapple"
)

func TestAPurchaseReportedAtDifferentNodesCountsOnce(t *testing.T) {
	t.Parallel()
	apple := fakeapple.New(t)
	c := harness.Start(t, 3, "APPLE_ROOT_CA="+apple.RootFile)
	keys := c.Seed()
	primary := c.Primary()
	replicas := c.Others(primary)
	owner, app, store := primary.Client(keys.APIKey), replicas[0].Client(keys.SDKKey), replicas[1].Client("")
	url := owner.Put("apps/"+owner.Get("apps").Field("data.0.id")+"/store-notifications", "{}").Field("apple_url")
	_, path, _ := strings.Cut(url, "/api/v1/")
	install := app.Post("app-installs", map[string]string{"install_referrer": replicas[0].Phone().Get(harness.LinkPath).Referrer()}).Field("install_id")
	report := func(fields string) {
		app.Post("events", `{"install_id":"`+install+`","events":[{"type":"conversion",`+fields+`}]}`).Want(http.StatusOK)
	}

	report(`"store":"app_store","transaction_id":"1","revenue":9`)
	store.Post(path, apple.Notification("ONE_TIME_CHARGE", "1", nil)).Has("outcome", "updated")
	store.Post(path, apple.Notification("ONE_TIME_CHARGE", "2", nil)).Has("outcome", "recorded")
	report(`"app_store_jws":"` + apple.Transaction("2", nil) + `"`)
	c.Verify()
	c.WantCount(2, `SELECT count(*) FROM events`)
	c.WantCount(9_980_000, `SELECT sum(revenue_base) FROM events WHERE matched_slug = 'pears'`)

	primary.Kill()
	c.Primary()
	store.Post(path, apple.Notification("REFUND", "1", nil)).Has("outcome", "recorded")
	replicas[1].Client(keys.APIKey).Get("analytics?group_by=none&link=pears").Has("data.0.revenue", 4.99)
}
