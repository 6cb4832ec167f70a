package links_test

import (
	"strings"
	"testing"

	"tapline/testenv/nodetest"
)

func TestACallWithTheSameIdempotencyKeyGetsTheFirstAnswer(t *testing.T) {
	n, acme := nodetest.Acme(t)
	acme.Owner.Post("links", `{"slug":"spring"}`).Want(201)
	owner := acme.Owner.With("Idempotency-Key", "order-17")
	for _, call := range []struct {
		method, path string
		body         any
		status       int
	}{
		{"POST", "links", `{"target":"https://shop.example"}`, 201},
		{"POST", "links", `{"slug":"summer"}`, 201},
		{"POST", "links/bulk", `{"links":[{},{}]}`, 200},
		{"POST", "temp-links", `{}`, 201},
		{"POST", "link-templates", `{"name":"Mail"}`, 201},
		{"POST", "apps", `{"name":"Second"}`, 201},
		{"DELETE", "links/spring", nil, 200},
		{"POST", "links/spring/restore", nil, 200},
		{"DELETE", "links/summer?permanent=true", nil, 200},
	} {
		first := owner.Do(call.method, call.path, call.body).Want(call.status)
		if again := owner.Do(call.method, call.path, call.body).Want(call.status); again.Body != first.Body {
			t.Errorf("%s %s answered %s, and then %s", call.method, call.path, first.Body, again.Body)
		}
	}
	n.WantCount(5, `SELECT count(*) FROM links`)
}

func TestAnIdempotencyKeyNamesOnlyItsOwnCall(t *testing.T) {
	n, acme := nodetest.Acme(t)
	other := n.NewAccountWithApp("other")
	acme.Owner.With("Idempotency-Key", "1").Post("temp-links", `{}`).Want(201)
	acme.Owner.With("Idempotency-Key", "2").Post("temp-links", `{}`).Want(201)
	acme.SDK.With("Idempotency-Key", "1").Post("temp-links", `{}`).Want(201)
	other.Owner.With("Idempotency-Key", "1").Post("temp-links", `{}`).Want(201)
	acme.Owner.Post("temp-links", `{}`).Want(201)
	acme.Owner.Post("temp-links", `{}`).Want(201)
	acme.Owner.With("Idempotency-Key", strings.Repeat("k", 256)).Post("temp-links", `{}`).WantError(400, "invalid_request")
	n.WantCount(6, `SELECT count(*) FROM links`)
}

func TestARefusalIsNotRememberedUnderItsIdempotencyKey(t *testing.T) {
	_, acme := nodetest.Acme(t)
	owner := acme.Owner.With("Idempotency-Key", "1")
	owner.Delete("links/spring").WantError(404, "not_found")
	acme.Owner.Post("links", `{"slug":"spring"}`).Want(201)
	owner.Delete("links/spring").Want(200)
}
