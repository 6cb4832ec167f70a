package links_test

import (
	"slices"
	"strings"
	"testing"

	"tapline/migrations"
	"tapline/storage"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestListingIsAScopeThatNewKeysLack(t *testing.T) {
	n, acme := nodetest.Acme(t)
	acme.Owner.Post("links", `{"slug":"a","external_id":"1"}`).Want(201)
	lister := n.Visitor().WithKey(acme.Owner.Post("sdk-keys", `{"name":"Lister","links_list":true}`).Want(201).Field("key"))
	for _, path := range []string{"links", "link-templates", "links/ext_1"} {
		acme.SDK.Get(path).WantError(403, "insufficient_scope").Has("error.required_scope", "links:list")
		lister.Get(path).Want(200)
	}
	acme.SDK.Get("links/a").Want(200)

	// The first key stands for one that an earlier release made.
	all := migrations.All()
	upgrade := all[slices.IndexFunc(all, func(m migrations.Migration) bool { return m.Name == "0095_list_scope" })]
	n.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(upgrade.SQL)
		return err
	})
	acme.SDK.Get("links").Has("data.0.slug", "a")
	acme.Owner.Get("sdk-keys").Has("data.1.scopes", `["sdk","temp_links","links:read","links:list"]`)
}

func TestAnSDKKeyLearnsAReferrerOnlyFromAnInstallThatTheyBrought(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	n, acme := nodetest.Acme(t)
	acme.Owner.Post("apps", apitest.App).Want(201)
	acme.Owner.Post("links", `{"slug":"a"}`).Want(201)
	slug := acme.SDK.Post("referral-links", `{"customer_id":"alice"}`).Want(201).Field("slug")
	acme.SDK.Post("referral-links", `{"customer_id":"erased"}`).Want(201)
	acme.Owner.Delete("customers/erased").Want(200)
	acme.Owner.Put("links/"+slug, `{"external_id":"1"}`).Has("referrer_customer_id", "alice")
	acme.Owner.Get("links").Has("data.1.referrer_customer_id", "alice")

	key := n.Visitor().WithKey(acme.Owner.Post("sdk-keys", `{"name":"All","links_list":true,"links_write":true}`).Field("key"))
	key.Get("links?limit=1&include_deleted=true").Has("data.0.slug", "a").Has("next_cursor", "null")
	tap := n.Visitor().With("User-Agent", apitest.Android).Get("/r/acme/" + slug)
	key.Post("app-installs", map[string]string{"os": "android", "device_id": "d", "install_referrer": tap.Referrer()}).
		Has("link.slug", slug).Has("link.referrer_customer_id", "alice") // the SDK shows who invited its user
	for _, answer := range []apitest.Response{
		key.Get("links/" + slug), key.Get("links/ext_1"), key.Get("resolve/acme/" + slug),
		key.Put("links/"+slug, `{}`), key.Put("links/upsert", `{"external_id":"1"}`), key.Post("links/"+slug+"/restore", nil),
		key.Post("links/bulk", `{"links":[{"slug":"b","external_id":"1"}]}`),
	} {
		if strings.Contains(answer.Want(200).Body, "alice") {
			t.Errorf("an SDK key was told: %s", answer.Body)
		}
	}
}
