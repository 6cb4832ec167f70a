package branch_test

import (
	"fmt"
	"image/jpeg"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/node/decisions/branchsdk"
	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
	"tapline/testenv/qrtest"
)

func TestSharedLinksAreListedApart(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	a := &sharingApp{Node: n, Account: account, t: t, key: branchsdk.Key(account.SDK.Key)}
	a.refused(`"data":{"id":7}`, http.StatusForbidden)
	a = a.withKey(`"links_create":true`)
	link := a.create(`"data":{"id":7}`)
	a.openOnPixel(link).has(`{"id":7}`)
	a.stored(a.create(`"alias":"annas-invite"`)).Has("created_via", "share")
	a.refused(`"alias":"pears"`, http.StatusConflict)

	// What users share is not for other users, and does not bury the owner's own links.
	lister := a.Owner.WithKey(a.Owner.Post("sdk-keys", `{"name":"Tool","links_list":true}`).Field("key"))
	if listed := lister.Get("links").Has("data.0.slug", "pears").Body; strings.Count(listed, `"slug"`) != 1 {
		t.Errorf("a public key lists %s", listed)
	}
	owner.Get("/dashboard/orchard/links").Says(http.StatusOK, "pears").Omits("annas-invite")
	owner.Get("/dashboard/orchard/links?kind=shared").Says(http.StatusOK, "annas-invite", slugIn(link)).Omits("pears")
	a.Owner.Get("links").Has("data.0.slug", "annas-invite")

	a.Owner.Delete("links/annas-invite?permanent=true").Want(http.StatusOK)
	a.Owner.Post("links", `{"slug":"annas-invite"}`).Want(http.StatusCreated)
}

func TestLinkCreationIsOptInPerKey(t *testing.T) {
	a := startSharing(t)
	const request = `"channel":"sms"`
	plain := a.withKey(`"links_list":true`)
	// Not 400 or 409, after which Android would make no long link.
	if message := plain.refused(request, http.StatusForbidden).Field("error.message"); !strings.Contains(message, "Allow short links") {
		t.Errorf("%q does not say what to do", message)
	}
	a.SDK.Put("sdk-keys/"+plain.keyID, `{"links_create":true}`).Want(http.StatusForbidden)
	a.NewAccount("other").Owner.Put("sdk-keys/"+plain.keyID, `{"links_create":true}`).Want(http.StatusNotFound)
	a.Owner.Put("sdk-keys/"+plain.keyID, `{}`).WantInvalid("links_create")
	own := a.Owner.WithKey(a.Owner.Put("sdk-keys/"+plain.keyID, `{"links_create":true}`).Want(http.StatusOK).Field("key"))
	slug := slugIn(plain.create(request))
	own.Put("links/"+slug, `{"label":"x"}`).Want(http.StatusForbidden)
	own.Delete("links/" + slug).Want(http.StatusForbidden)
	own.Post("links", `{}`).Want(http.StatusForbidden)
	a.Owner.Put("sdk-keys/"+plain.keyID, `{"links_create":false}`).Has("scopes", `["sdk","temp_links","links:read","links:list"]`)
	plain.refused(request, http.StatusForbidden)

	a.withKey(`"links_write":true`).create(request)
	a.create(request + `,"tracking_disabled":true,"cpp_level":"NONE"`)
	a.WantCount(0, `SELECT count(*) FROM audit_events WHERE action = 'link.created'`)
}

func TestEqualRequestsShareALink(t *testing.T) {
	a := startSharing(t)
	const request = `"source":"android","tags":[],"data":{"a":1,"b":{"x":1,"y":2},"$creation_timestamp":1}`
	made := make([]string, 6)
	var phones sync.WaitGroup
	for i := range made {
		phones.Go(func() { made[i] = a.call("url", request).Body })
	}
	phones.Wait()
	link := a.create(`"source":"ios","alias":"","data":{"$creation_timestamp":2,"b":{"y":2,"x":1},"a":1}`)
	for _, body := range made {
		if !strings.Contains(body, link) {
			t.Errorf("got %s, want %s", body, link)
		}
	}
	a.WantCount(1, `SELECT count(*) FROM links`)

	seen := map[string]bool{link: true}
	wantNew := func(keys string) string {
		t.Helper()
		link := a.create(keys)
		if seen[link] || a.create(keys) != link {
			t.Errorf("%s: %s is an earlier link, or not that of its repeat", keys, link)
		}
		seen[link] = true
		return slugIn(link)
	}
	for _, more := range []string{
		`"stage":"x"`, `"channel":"x"`, `"duration":5`,
		`"type":1,"branch_sdk_request_unique_id":"one"`, `"type":1,"branch_sdk_request_unique_id":"two"`,
	} {
		wantNew(request + "," + more)
	}
	a.Owner.Put("links/"+slugIn(link), `{"disabled":true}`).Want(http.StatusOK)
	a.Owner.Put("links/"+wantNew(request), `{"metadata":{"a":2}}`).Want(http.StatusOK)
	a.Owner.Delete("links/" + wantNew(request)).Want(http.StatusOK)
	wantNew(request)
	a.openOnPixel(a.create(`"type":1`)).has(`{"$one_time_use":true}`)
}

func TestAnAliasIsNeverOverwritten(t *testing.T) {
	a := startSharing(t)
	const request = `"alias":"Pears","stage":"one","data":{"id":7,"$fallback_url":"https://later.example"}`
	link := a.create(request)
	a.Owner.Put("account", `{"allowed_redirect_hosts":["later.example"]}`).Want(http.StatusOK)
	if again := a.withKey(`"links_write":true`).create(request); again != link || slugIn(link) != "Pears" {
		t.Errorf("got %s and %s", link, again)
	}
	a.Owner.Post("links", `{"slug":"poster","metadata":{"secret":"kept"}}`).Want(http.StatusCreated)
	a.Owner.Post("links", `{"slug":"gone"}`).Want(http.StatusCreated)
	a.Owner.Delete("links/gone").Want(http.StatusOK)
	for _, alias := range []string{"Pears", "pears", "poster", "POSTER", "poster-", "gone"} {
		a.refused(`"alias":"`+alias+`"`, http.StatusConflict).Has("error.message", "alias belongs to another link")
	}
	for _, alias := range []string{"a/b", "two words", "r-1", "healthz", "branch-long-link", "Firebase-Long-Link"} {
		a.refused(`"alias":"`+alias+`"`, http.StatusBadRequest)
	}
	a.stored(link).Has("metadata.id", 7)
	a.WantCount(3, `SELECT count(*) FROM links`)
}

func TestALinkLeadsOnlyToAllowedHosts(t *testing.T) {
	a := startSharing(t)
	request := strings.ReplaceAll(`"data":{"$fallback_url":"URL","$desktop_url":"URL","$ios_url":"URL","$android_url":"URL",
		"$canonical_url":"https://shop.example/p"}`, "URL", "https://other.example/")
	for _, host := range []string{"other.example", "shop.example@other.example", "shop.example.other.example"} {
		link := a.create(strings.ReplaceAll(request, "other.example", host))
		a.browse(apitest.Desktop, link).LeadsTo("https://shop.example/p")
		a.browse(apitest.IPhone, link).LeadsTo("https://apps.apple.com")
		a.browse(apitest.Android, link).LeadsTo("https://play.google.com")
	}
	a.Owner.Put("account", `{"allowed_redirect_hosts":["other.example"]}`).Want(http.StatusOK)
	a.browse(apitest.Android, a.create(request)).LeadsTo("https://other.example/")
}

func TestLinksHaveLimitsAfterWhichAndroidMakesALongOne(t *testing.T) {
	a := startSharing(t, "SDK_LINKS_PER_DAY=25")
	a.SetClock(a.Now().UTC().Truncate(24 * time.Hour).Add(25 * time.Hour))
	a.refused(`"data":{"a":"`+strings.Repeat("x", 11<<10)+`"}`, http.StatusRequestEntityTooLarge)
	a.refused(`"data":{"a":`+strings.Repeat("[", 40)+strings.Repeat("]", 40)+`}`, http.StatusRequestEntityTooLarge)
	a.refused(`"data":[1]`, http.StatusUnprocessableEntity)
	numbered := func(i int) string { return fmt.Sprintf(`"hardware_id":"invented-%d","data":{"n":%[1]d}`, i) }
	for i := range 20 {
		a.create(numbered(i))
	}
	a.Advance(time.Hour) // an address that waits still leaves the rest to others
	a.refused(numbered(20), http.StatusTooManyRequests)
	other := a.Visitor().With("X-Forwarded-For", "203.0.113.9")
	a.callAs(other, "url", numbered(20)).Want(http.StatusOK)

	a.callAs(other, "url", `"data":{"a":"`+strings.Repeat("x", 7<<10)+`"}`).Want(http.StatusOK) // counts as four
	a.callAs(other, "url", numbered(21)).Want(http.StatusTooManyRequests)
	a.create(numbered(0))
	a.withKey(`"links_create":true`).callAs(other, "url", numbered(21)).Want(http.StatusOK)
	a.Advance(24 * time.Hour)
	a.create(numbered(21))
}

func TestQRCodes(t *testing.T) {
	a := startSharing(t)
	const request = `"channel":"poster","data":{"id":7}`
	const settings = `,"qr_code_settings":{"width":400,"margin":1,"code_color":"#1A237E","image_format":"PNG",
		"center_logo_url":"https://cdn.example/logo.png"}`
	android := a.Visitor().With("Content-Type", "application/x-www-form-urlencoded")
	code := a.callAs(android, "qr-code", request+settings).Want(http.StatusOK)
	code.WantHeader("Content-Type", "image/png")
	link := a.create(request)
	if text, width := qrtest.Scan(t, code.Body), qrtest.Picture(t, code.Body).Bounds().Dx(); text != link || width != 400 {
		t.Errorf("the code is %d wide and holds %s, want %s", width, text, link)
	}
	photo, err := jpeg.Decode(strings.NewReader(a.call("qr-code", request+strings.Replace(settings, "PNG", "JPEG", 1)).Body))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := qrtest.Decode(photo); text != link {
		t.Errorf("the JPEG holds %q: %v", text, err)
	}
	a.call("qr-code", `"qr_code_settings":{"code_color":"#FFFFFF"}`).Want(http.StatusBadRequest)

	long := qrtest.Scan(t, a.withKey(`"links_list":false`).call("qr-code", request).Want(http.StatusOK).Body)
	a.WantCount(1, `SELECT count(*) FROM links`)
	a.SDK.Post("open", map[string]string{"url": long}).Has("metadata.id", 7)
}
