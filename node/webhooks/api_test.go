package webhooks_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestManagingWebhooks(t *testing.T) {
	o, r := start(t, allowPrivate), listen(t, 200)
	for _, bad := range []object{{}, {"url": "ftp://127.0.0.1"}, {"url": r.URL, "events": []string{"webhook.test"}}, {"url": r.URL, "events": []string{}}, {"url": r.URL, "app_id": "none"}} {
		o.Owner.Post("webhooks", bad).Want(400)
	}
	o.SDK.Get("webhooks").WantError(403, "account_key_required")
	defaults, _ := json.Marshal([]string{"app.installed", "app.install_updated", "event.conversion", "event.lead", "app.opened", "referral.converted", "link.created", "link.updated", "link.deleted"})
	path := "webhooks/" + o.Owner.Post("webhooks", object{"url": r.URL + "/hidden"}).Want(201).Has("events", string(defaults)).Field("id")
	o.NewAccount("other").Owner.Delete(path).Want(404)

	o.Exec(`UPDATE webhooks SET secret_sealed = zeroblob(60)`)
	o.Owner.Post(path+"/test", nil).Has("error", "the secret can no longer be decrypted: rotate it")
	secret := o.Owner.Post(path+"/rotate-secret", nil).Want(200).Field("secret")
	o.Owner.Post(path+"/test", nil).Has("status", "delivered")
	if !r.await(t, `"test":true`).signedWith(secret) || strings.Contains(o.Owner.Get("webhooks").Body, secret) {
		t.Error("the new secret is unused, or is shown again")
	}

	o.Exec(`WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i < 1500)
		INSERT INTO webhook_deliveries (id, user_id, webhook_id, event_id, event, status, created_at, updated_at, data)
		SELECT i, user_id, id, i, 'link.created', 'delivered', created_at, created_at, '{}' FROM each, webhooks`)
	o.Owner.Delete(path).Has("deleted", true)
	o.Owner.Get(path + "/deliveries").Want(404)
	o.AwaitCount(0, `SELECT count(*) FROM webhook_deliveries`)
	o.WantCount(3, `SELECT count(*) FROM audit_events WHERE action LIKE 'webhook.%' AND NOT instr(coalesce(changes, ''), 'hidden')`)
}
