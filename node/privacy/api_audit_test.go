package privacy_test

import (
	"net/http"
	"testing"

	"tapline/storage"
)

func TestTheAuditLogHoldsChangesAndPagesBothWays(t *testing.T) {
	w := start(t)
	w.Owner.With("X-Request-Id", "request-0001").Put("links/pears", `{"label":"Pears","metadata":{"api_token":"hush"}}`).Want(ok)
	w.Owner.Put("links/pears", `{"label":"Pears"}`).Want(ok)
	w.Owner.Put("links/pears", `{"fallback_url":"nonsense"}`).Want(http.StatusBadRequest)
	w.SDK.Post("temp-links", `{"target":"https://example.com/"}`).Want(http.StatusCreated)
	w.Owner.Delete("links/pears").Want(ok)
	w.Owner.Put("settings/retention", `{"retention_days":30}`).Want(ok)

	w.Owner.Get("audit-log?limit=3").Want(ok).Has("next_cursor", 4).Has("missing", 0).
		Has("data.0.changes.retention_days", "[null,30]").Has("data.1.action", "link.deleted").
		Has("data.2.changes", `{"label":[null,"Pears"],"metadata":[null,{"api_token":"[redacted]"}]}`).
		Has("data.2.actor.type", "account_key").Has("data.2.request_id", "request-0001").Has("data.2.target", "pears")
	w.Owner.Get("audit-log?cursor=4").Has("data.0.action", "link.created").Has("data.2.actor.type", "system").Has("next_cursor", "null")
	w.Owner.Get("audit-log?order=asc&cursor=1").Has("data.0.action", "app.created")
	w.Owner.Get("audit-log?limit=501").Want(http.StatusBadRequest)
	w.SDK.Get("audit-log").Want(http.StatusForbidden)
	w.Write(func(tx *storage.Tx) error { _, err := tx.Exec(`DELETE FROM audit_events WHERE seq = 2`); return err })
	w.Owner.Get("audit-log").Has("missing", 1)
}
