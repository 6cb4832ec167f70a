package links_test

import (
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestAnAppHasOneLinkToShare(t *testing.T) {
	_, acme := nodetest.Acme(t)
	first := acme.Owner.Post("apps", apitest.App).Want(201).Field("id")
	second := acme.Owner.Post("apps", `{"name":"Other"}`).Want(201).Field("id")
	slug := acme.SDK.Post("share-links", `{"target":"https://a.example"}`).Want(201).
		Has("app_id", first).Has("target", "null").Has("expires_at", "null").Has("forward_query", true).Field("slug")
	acme.Owner.Put("links/"+slug, `{"campaign":"friends"}`).Want(200)
	acme.SDK.Post("share-links", map[string]string{"app_id": first}).Want(200).Has("slug", slug).Has("campaign", "friends")
	acme.SDK.Post("share-links", map[string]string{"app_id": second}).Want(201).Has("app_id", second)
	acme.SDK.Post("share-links", `{"app_id":"unknown"}`).WantError(400, "invalid_request")

	acme.Owner.Delete("links/" + slug).Want(200)
	acme.SDK.Post("share-links", `{}`).WantError(409, "conflict").Has("error.deleted", true)
}
