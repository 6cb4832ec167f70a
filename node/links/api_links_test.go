package links_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/api"
	"tapline/node/links"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestANewLinkHasEveryKey(t *testing.T) {
	n, acme := nodetest.Acme(t)
	link := acme.Owner.Post("links", `{"slug":"Spring","click_count":9,"referrer_customer_id":"c","unknown":1}`).Want(201).
		Has("slug", "Spring").Has("url", n.Hosts.Base.String()+"/r/acme/Spring").Has("click_count", 0)
	link.WantHeader("Content-Type", "application/json; charset=utf-8")
	for key := range strings.FieldsSeq(`target app_id updated_at metadata og_title og_description og_image_url redirect_url fallback_url
		expired_url ios_deep_link_path android_deep_link_path label campaign adgroup creative utm_source utm_medium utm_campaign utm_term
		utm_content ios_tap_to_store mobile_interstitial append_click_id forward_query routing_rules template_id external_id
		referrer_customer_id expires_at disabled_at disabled_reason archived_at deleted_at`) {
		link.Has(key, "null")
	}
	created, _, warned := strings.Cut(link.Body, `,"warnings":`)
	if read := acme.SDK.Get("links/Spring").Want(200); !warned || strings.TrimSpace(read.Body) != created+"}" {
		t.Errorf("created %s and read %s", link.Body, read.Body)
	}
	acme.Owner.Get("links/spring").WantError(404, "not_found").Has("error.message", "Link not found")
}

func TestAChangeKeepsWhatItLeavesOut(t *testing.T) {
	_, acme := nodetest.Acme(t)
	const target = "https://shop.example/p?gift&b=2&a=1&a=3#top"
	acme.Owner.Post("links", `{"slug":"a","target":" `+target+`","label":" x ","campaign":"c","ios_deep_link_path":"/p/1",
		"ios_tap_to_store":false,"metadata":{"id":12345678901234567890},"expires_at":"2099-01-15T10:00:00.123456+02:00"}`).Want(201).
		Has("label", "x").Has("ios_deep_link_path", "p/1").Has("expires_at", "2099-01-15T08:00:00.123Z")
	changed := acme.Owner.Put("links/a", `{"slug":"b","app_id":"x","label":null,"campaign":"","adgroup":"g"}`).Want(200).
		Has("slug", "a").Has("target", target).Has("label", "null").Has("campaign", "null").Has("adgroup", "g").
		Has("ios_tap_to_store", false).Has("metadata", `{"id":12345678901234567890}`)
	if changed.Field("updated_at") == "null" {
		t.Error("updated_at was not set")
	}
	acme.Owner.Put("links/a", `{"adgroup":"h","target":"nowhere"}`).WantInvalid("target")
	acme.Owner.Put("links/a", changed.Body).Want(200).Has("adgroup", "g").Has("target", target)
}

func TestBadLinksAreRefused(t *testing.T) {
	_, acme := nodetest.Acme(t)
	for _, slug := range []string{`5`, `" a"`, `"a/b"`, `"HealthZ"`, `"readyz"`, `"r-1"`, `"ext_1"`, `"bulk"`, `"upsert"`, `"` + strings.Repeat("a", 129) + `"`} {
		acme.Owner.Post("links", `{"slug":`+slug+`}`).WantInvalid("slug")
	}
	acme.Owner.Post("links", `{"slug":"여름"}`).WantInvalid("A-Z, a-z, 0-9, _ and -")
	long := func(n int) string { return `"` + strings.Repeat("ü", n) + `"` }
	for field, values := range map[string][]string{
		"target": {`"javascript:alert(1)"`, `"https://"`, `"https://a.example/\n1"`, `1`}, "redirect_url": {`"ftp://a.example"`},
		"fallback_url": {`"a@b.example"`}, "expired_url": {`"x"`}, "og_image_url": {`"x"`}, "og_title": {long(151)},
		"og_description": {long(151)},
		"metadata":       {`[]`, `"a"`, `1`, `{"a":` + long(40000) + `}`, "{\"a\":\"\xff\"}"}, "label": {long(256), `"a\u0000b"`},
		"utm_term":           {long(256)},
		"ios_deep_link_path": {`"app://x"`, `"a\nb"`, `"a#Intent;end"`}, "android_deep_link_path": {`"tel:1"`, long(513)}, "external_id": {long(256)},
		"ios_tap_to_store": {`1`, `"true"`}, "disabled": {`"yes"`}, "archived": {`0`}, "disabled_reason": {long(256)},
		"expires_at": {`"soon"`, `1800000000`}, "app_id": {`"none"`}, "template_id": {`"none"`},
	} {
		for _, value := range values {
			acme.Owner.Post("links", `{"slug":"a","`+field+`":`+value+`}`).WantInvalid(field)
		}
	}
	acme.Owner.Post("links", `{"slug":"a","og_title":`+long(150)+`}`).Want(201)
	// A bad target is reported before a taken slug, and a bad label after.
	acme.Owner.Post("links", `{"slug":"a","target":"x"}`).Want(400)
	acme.Owner.Post("links", `{"slug":"a","label":5,"app_id":"none"}`).WantError(409, "conflict").Has("error.slug", "a")
}

func TestALinksStateDecidesHowItResolves(t *testing.T) {
	n, acme := nodetest.Acme(t)
	resolve := func() apitest.Response { return n.Visitor().Get("resolve/acme/a") }
	acme.Owner.Post("links", `{"slug":"a","archived":true,"metadata":{"k":1},"expires_at":"`+n.Now().Add(time.Hour).String()+`"}`).Want(201)
	resolve().Want(200).Has("type", "permanent").Has("click_count", 0).Has("ttl_seconds", "null").Has("metadata.k", 1)
	n.Visitor().Get("resolve/Acme/A").Want(200).Has("slug", "a")
	n.Visitor().Get("resolve/acme/%FF").WantError(404, "not_found")
	n.Visitor().Get("resolve/nobody/a").WantError(404, "not_found")

	n.Advance(time.Hour)
	resolve().WantError(410, "link_expired").Has("error.expired_url", "null")
	paused := acme.Owner.Put("links/a", `{"disabled":true,"disabled_reason":"audit","expired_url":"https://a.example/"}`).
		Field("disabled_at")
	n.Advance(time.Minute)
	acme.Owner.Put("links/a", `{"disabled":true}`).Has("disabled_at", paused).Has("disabled_reason", "audit")
	resolve().WantError(410, "link_paused")

	acme.Owner.Delete("links/a").Want(200).Has("success", true)
	for _, r := range []apitest.Response{resolve(), acme.Owner.Get("links/a"), acme.Owner.Put("links/a", "{}"), acme.Owner.Delete("links/a")} {
		r.WantError(404, "not_found")
	}
	acme.Owner.Post("links", `{"slug":"a"}`).Want(409).Has("error.deleted", true)
	acme.Owner.Post("links/a/restore", nil).Want(200).Has("deleted_at", "null")
	acme.Owner.Post("links/a/restore", nil).Want(200)

	acme.Owner.Put("links/a", `{"disabled":false,"archived":false}`).Has("disabled_at", "null").
		Has("disabled_reason", "null").Has("archived_at", "null")
	resolve().WantError(410, "link_expired").Has("error.expired_url", "https://a.example/")
}

func TestAPermanentDeleteFreesTheSlug(t *testing.T) {
	_, acme := nodetest.Acme(t)
	for _, path := range []string{"links", "temp-links"} {
		for _, softFirst := range []bool{false, true} {
			acme.Owner.Post(path, `{"slug":"a","external_id":"1"}`).Want(201)
			if softFirst {
				acme.Owner.Delete(path + "/a").Want(200)
			}
			acme.Owner.Delete(path+"/a?permanent=true").Want(200).Has("success", true)
			acme.Owner.Post(path+"/a/restore", nil).Want(404)
		}
	}
}

func TestAnExternalIDStandsForTheSlug(t *testing.T) {
	_, acme := nodetest.Acme(t)
	acme.Owner.Post("links", `{"slug":"a","external_id":"sku/1 ü"}`).Want(201)
	acme.Owner.Post("links", `{"slug":"b","external_id":"sku/1 ü"}`).WantError(409, "conflict").Has("error.slug", "a")
	acme.Owner.Post("links", `{"slug":"b"}`).Want(201)
	acme.Owner.Put("links/b", `{"external_id":"sku/1 ü"}`).Want(409)
	const path = "links/ext_sku%2F1%20%C3%BC"
	acme.Owner.Put(path, `{"label":"x"}`).Want(200).Has("slug", "a")
	acme.Owner.Delete(path).Want(200)
	acme.Owner.Post(path+"/restore", nil).Want(200)
	acme.Owner.Get(path).Want(200).Has("label", "x")
	acme.Owner.Get("links/ext_").Want(404)
}

func TestAnotherAccountsObjectsAreNotFound(t *testing.T) {
	n, acme := nodetest.Acme(t)
	app := acme.Owner.Post("apps", apitest.App).Want(201).Field("id")
	template := acme.Owner.Post("link-templates", `{"name":"t"}`).Want(201).Field("id")
	acme.Owner.Post("links", `{"slug":"a","external_id":"1"}`).Want(201)
	acme.Owner.Post("temp-links", `{"slug":"b"}`).Want(201)

	other := n.NewAccount("other").Owner
	for _, path := range []string{"links/a", "links/ext_1", "temp-links/b", "link-templates/" + template, "apps/" + app} {
		for _, r := range []apitest.Response{
			other.Get(path), other.Put(path, "{}"), other.Delete(path), other.Delete(path + "?permanent=true"),
			other.Post(path+"/restore", nil),
		} {
			r.WantError(404, "not_found")
		}
	}
	for _, path := range []string{"links", "apps", "link-templates"} {
		other.Get(path).Has("data", "[]")
	}
	other.Post("links", `{"slug":"a","app_id":"`+app+`"}`).WantInvalid("Unknown app_id")
	other.Post("links", `{"slug":"a","template_id":"`+template+`"}`).WantInvalid("Unknown template_id")
	other.Put("links/upsert", `{"slug":"a","external_id":"1"}`).Want(201)
}

func TestPagingVisitsEachLinkOnce(t *testing.T) {
	_, acme := nodetest.Acme(t)
	var items, want []string
	for i := range 60 { // in one batch, so all have the same time
		items, want = append(items, fmt.Sprintf(`{"slug":"s%d"}`, i)), append(want, fmt.Sprint("s", 59-i))
	}
	acme.Owner.Post("links/bulk", `{"links":[`+strings.Join(items, ",")+`]}`).Want(200).Has("errors", "[]")
	acme.Owner.Post("temp-links", nil).Want(201)
	acme.Owner.Post("links", `{"slug":"gone"}`).Want(201)
	acme.Owner.Delete("links/gone").Want(200)

	var got []string
	var page api.Page[links.Link]
	for pages := 0; pages == 0 || page.NextCursor != ""; pages++ {
		cursor := page.NextCursor
		page = api.Page[links.Link]{}
		if acme.Owner.Get("links?limit=20&cursor=" + string(cursor)).Want(200).Decode(&page); pages == 3 {
			t.Fatal("there is a fourth page")
		}
		for _, link := range page.Data {
			got = append(got, link.Slug)
		}
		acme.Owner.Post("links", fmt.Sprintf(`{"slug":"meanwhile%d"}`, pages)).Want(201)
	}
	if !slices.Equal(got, want) {
		t.Errorf("listed %v", got)
	}
	for query, count := range map[string]int{"": 50, "limit=200": 63, "limit=200&include_deleted=true": 64, "limit=200&include_deleted=1": 64} {
		if listed := length(acme.Owner.Get("links?" + query)); listed != count {
			t.Errorf("%q lists %d links, want %d", query, listed, count)
		}
	}
	for _, query := range []string{"limit=0", "limit=201", "limit=x", "cursor=x", "cursor=W10", "cursor=WzEsMl0"} {
		acme.Owner.Get("links?" + query).WantInvalid(query[:5])
	}
}

func TestABodyOfACostlyShapeIsRefused(t *testing.T) {
	_, acme := nodetest.Acme(t)
	nested := func(depth int) string {
		return `{"slug":"a","metadata":{"text":"[[\"[[","a":` + strings.Repeat("[", depth-2) + strings.Repeat("]", depth-2) + `}}`
	}
	acme.Owner.Post("links", nested(101)).WantInvalid("nested more than 100 deep")
	acme.Owner.Post("links", nested(100)).Want(201)
	acme.Owner.Post("links", `{"slug":"b","routing_rules":[{}`+strings.Repeat(",{}", 100_000)+`]}`).WantInvalid("more than 100000 values")
}
