package dashboard_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/exports"
	"tapline/testenv/nodetest"
)

func deliveryID(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
	hook := a.Owner.Post("webhooks", `{"url":"`+n.URL+`/healthz","events":["app.opened"]}`).Field("id")
	return a.Owner.Post("webhooks/"+hook+"/test", nil).Field("id")
}

func webhookID(_ testing.TB, _ *nodetest.Node, a nodetest.Account) string {
	return a.Owner.Get("webhooks").Field("data.0.id") // that of the delivery, whose name sorts first
}

func exportID(_ testing.TB, n *nodetest.Node, a nodetest.Account) string {
	var job exports.Job
	n.Write(func(tx *storage.Tx) (err error) {
		if job, err = exports.AddJob(tx, "clicks", exports.Selection{AccountID: a.ID}, 0); err != nil {
			return err
		}
		return job.Expire(tx) // so that nothing changes it later
	})
	return job.ID
}

func TestWebhookPages(t *testing.T) {
	n, account, owner := orchard(t)
	list := ui.AccountPath(account.Username, "settings", "webhooks")
	owner.post(list, "url", "pears", "events", "app.opened", "active", "true").marks("url")
	created := owner.post(list, "url", n.URL+"/hidden", "events", "app.opened", "active", "true").follow()
	if !strings.HasPrefix(created.secret(), "whsec_") {
		t.Errorf("the secret is %q", created.secret())
	}
	hook := list + "/" + account.Owner.Get("webhooks").Has("data.0.events", `["app.opened"]`).Has("data.0.active", true).Field("data.0.id")
	owner.post(hook+"/test").follow().says(http.StatusOK, "webhook.test", "WEBHOOK_ALLOW_PRIVATE", "notice warn")
	owner.post(hook, "url", n.URL+"/hidden", "events", "app.opened").Want(http.StatusSeeOther)
	account.Owner.Get("webhooks").Has("data.0.active", false)
	viewer, _ := teammate(t, n, account.ID, "viewer@example.com", accounts.Viewer)
	viewer.get(list).says(http.StatusOK, n.Addr).omits("/hidden")
}

func TestAnAppListsTheWebhooksThatHearOfIt(t *testing.T) {
	_, account, owner := orchard(t)
	ours, other := account.Owner.Get("apps").Field("data.0.id"), account.Owner.Post("apps", `{"name":"Other"}`).Field("id")
	const list = "/dashboard/orchard/settings/webhooks"
	for name, app := range map[string]string{"ours": ours, "other": other, "every": ""} {
		owner.post(list, "url", "https://hooks.example/of-"+name, "app_id", app, "events", "app.opened").Want(http.StatusSeeOther)
	}
	owner.get("/dashboard/orchard/apps/"+ours+"/webhooks").says(http.StatusOK, "of-ours", "of-every", ours+`" selected`).omits("of-other")
	owner.post(list, "url", "https://hooks.example", "events", "app.closed").marks("events")
}

func TestExportPage(t *testing.T) {
	_, account, owner := orchard(t)
	path := ui.AccountPath(account.Username, "settings", "exports")
	owner.post(path, "data", "clicks").says(http.StatusOK, "id,clicked_at,link_slug")
	owner.post(path, "data", "clicks", "start", "soon").marks("start")
}
