package links_test

import (
	"regexp"
	"testing"
	"time"

	"tapline/node/frame/change"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestATemporaryLinksLifetime(t *testing.T) {
	_, acme := nodetest.Acme(t)
	for sent, want := range map[string]int{"null": 900, "0": 900, "0.9": 900, "-1": 60, "59": 60, "61.9": 61, "2592001": 2592000, "1e300": 2592000} {
		acme.SDK.Post("temp-links", `{"ttlSeconds":`+sent+`}`).Want(201).Has("ttl_seconds", want)
	}
	for _, sent := range []string{`"60"`, `""`, `true`, `[]`} {
		acme.SDK.Post("temp-links", `{"ttlSeconds":`+sent+`}`).WantInvalid("ttlSeconds")
	}
	acme.SDK.Post("temp-links", `{"expires_at":"2099-01-01"}`).WantInvalid("expires_at")
	for _, body := range []string{``, `{}`, `{"slug":null}`, `{"slug":""}`} {
		if slug := acme.SDK.Post("temp-links", body).Want(201).Has("ttl_seconds", 900).Field("slug"); !regexp.MustCompile(`^t_[0-9a-f]{10}$`).MatchString(slug) {
			t.Errorf("the slug is %s", slug)
		}
	}
}

func TestATemporaryLinkFromStartToEnd(t *testing.T) {
	n, acme := nodetest.Acme(t)
	acme.SDK.Post("temp-links", `{"slug":"a","target":"https://a.example","metadata":{"k":1},"ios_deep_link_path":"p","label":5}`).Want(201)
	acme.SDK.Put("temp-links/a", `{"og_title":"T","ttlSeconds":60,"expires_at":"2099-01-01"}`).Want(200).
		Has("og_title", "T").Has("target", "https://a.example").Has("ttl_seconds", 900)
	n.Visitor().Get("resolve/acme/a").Want(200).Has("type", "temporary").Has("ttl_seconds", 900).
		Has("click_count", "null").Has("metadata", "null").Has("ios_deep_link_path", "null")

	n.Advance(901 * time.Second)
	n.Visitor().Get("resolve/acme/a").WantError(410, "link_expired")
	acme.SDK.Get("temp-links/a").Want(200)
	acme.SDK.Delete("temp-links/a").Want(200)
	acme.SDK.Get("temp-links/a").Want(404).Has("error.message", "Temporary link not found")
	acme.SDK.Post("temp-links", `{"slug":"a"}`).Want(409).Has("error.deleted", true)
	acme.SDK.Post("temp-links/a/restore", nil).Want(200).Has("deleted_at", "null")

	acme.SDK.Post("temp-links", `{"slug":"fresh"}`).Want(201)
	acme.Owner.Post("links", `{"slug":"over","expires_at":"2020-01-01"}`).Want(201)
	if count, err := n.Commands.DeleteExpiredTempLinks(t.Context(), change.Actor{AccountID: acme.ID}); count != 1 || err != nil {
		t.Errorf("deleted %d expired links: %v", count, err)
	}
	acme.SDK.Get("temp-links/a").Want(404)
}

func TestTheTwoKindsShareSlugsAndNoRoutes(t *testing.T) {
	_, acme := nodetest.Acme(t)
	acme.Owner.Post("links", `{"slug":"links","external_id":"1"}`).Want(201)
	acme.Owner.Post("temp-links", `{"slug":"temp"}`).Want(201)
	acme.Owner.Post("temp-links", `{"slug":"links"}`).Want(409)
	acme.Owner.Post("links", `{"slug":"temp"}`).Want(409)
	acme.Owner.Post("temp-links", `{"slug":"r-1"}`).WantInvalid("reserved")
	acme.Owner.Post("temp-links", `{"slug":1}`).WantInvalid("slug")
	for _, path := range []string{"links/temp", "temp-links/links", "temp-links/ext_1"} {
		acme.Owner.Get(path).Want(404)
		acme.Owner.Put(path, "{}").Want(404)
		acme.Owner.Delete(path).Want(404)
	}
}

func TestACustomerHasOneReferralLink(t *testing.T) {
	_, acme := nodetest.Acme(t)
	app := acme.Owner.Post("apps", apitest.App).Want(201).Field("id")
	slug := acme.SDK.Post("referral-links", `{"customer_id":" c1 ","target":"https://a.example"}`).Want(201).
		Has("referrer_customer_id", "c1").Has("campaign", "referral").Has("target", "null").Has("app_id", app).Field("slug")
	if !regexp.MustCompile(`^r-[0-9a-f]{10}$`).MatchString(slug) {
		t.Errorf("the slug is %s", slug)
	}
	acme.SDK.Post("referral-links", `{"customer_id":"c1","campaign":"x"}`).Want(200).Has("slug", slug).Has("campaign", "referral")
	acme.SDK.Post("referral-links", `{"customer_id":"c2","campaign":"x"}`).Want(201).Has("campaign", "x")
	for _, body := range []string{`{}`, `{"customer_id":" "}`, `{"customer_id":7}`} {
		acme.SDK.Post("referral-links", body).WantInvalid("customer_id")
	}
	acme.Owner.Delete("links/" + slug).Want(200)
	acme.SDK.Post("referral-links", `{"customer_id":"c1"}`).WantError(410, "link_deleted").Has("error.deleted", true)
	acme.Owner.Delete("links/" + slug + "?permanent=true").Want(200)
	acme.SDK.Post("referral-links", `{"customer_id":"c1"}`).Want(201)
}
