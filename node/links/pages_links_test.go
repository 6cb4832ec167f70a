package links_test

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"tapline/storage/links"
	"tapline/testenv/apitest"
	"tapline/testenv/fakefiles"
	"tapline/testenv/pagetest"
)

const pears = "/dashboard/orchard/links/pears"

func TestFormsHaveEveryFieldOfTheAPI(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	template := owner.Post("/dashboard/orchard/new-template", "name", "Spring").Follow().Find(`href="(/dashboard/orchard/templates/[^"]+)"`)
	for path, settings := range map[string]any{
		pears + "/settings": links.Settings{}, pears + "/rules/new": links.Rule{}, template: links.TemplateSettings{},
		"/dashboard/orchard/apps/" + account.Owner.Get("apps").Field("data.0.id") + "/settings": links.AppSettings{},
	} {
		form := owner.Get(path)
		for _, field := range reflect.VisibleFields(reflect.TypeOf(settings)) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "routing_rules" {
				form.Says(http.StatusOK, `name="`+name+`"`)
			}
		}
	}
}

func TestALinkFormKeepsItsInputAndNamesTheField(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	create := func(pairs ...string) pagetest.Page {
		return owner.Post("/dashboard/orchard/new-link", append(pairs, "slug", "plums", "label", `"><script>`)...)
	}
	create("slug", "pears").Marks("slug").Says(http.StatusConflict, "Slug already exists")
	create("og_image_url", "nowhere").Marks("og_image_url").
		Says(http.StatusBadRequest, "Image URL must be", `value="plums"`, `"><script>`).Omits(`"><script>`)
	create("metadata", "{").Marks("metadata")
	create("expires_at", "tomorrow").Marks("expires_at")
	create("label", strings.Repeat("x", 300<<10)).Want(http.StatusRequestEntityTooLarge)
	create("metadata", `{"n":12345678901234567890}`, "expires_at", "2099-01-02T03:04", "mobile_interstitial", "false").
		Follow().Says(http.StatusOK, "qr.svg")
	account.Owner.Get("links/plums").Has("label", `"><script>`).Has("expires_at", "2099-01-02T03:04:00.000Z").
		Has("mobile_interstitial", false).Has("ios_tap_to_store", "null")

	account.Owner.Put("links/plums", `{"expires_at":"2099-01-02T03:04:05Z"}`).Want(http.StatusOK)
	owner.Get("/dashboard/orchard/links/plums/settings").Says(http.StatusOK, "12345678901234567890")
	owner.Post("/dashboard/orchard/links/plums/settings", "expires_at", "2099-01-02T03:04", "campaign", "spring").Want(http.StatusSeeOther)
	account.Owner.Get("links/plums").Has("campaign", "spring").Has("label", "null").Has("expires_at", "2099-01-02T03:04:05.000Z")
}

func TestALinkIsPausedArchivedDeletedAndRestored(t *testing.T) {
	n, _, owner := pagetest.Orchard(t)
	for _, step := range []struct {
		to, listedAs string
		tap          int
	}{
		{"paused", "", http.StatusGone}, {"resumed", "", http.StatusFound}, {"archived", "archived", http.StatusFound},
		{"deleted", "deleted", http.StatusNotFound}, {"restored", "archived", http.StatusFound}, {"unarchived", "", http.StatusFound},
		{"purged", "nowhere", http.StatusNotFound},
	} {
		owner.Post(pears + "/state?to=" + step.to).Follow().Want(http.StatusOK)
		n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears").Want(step.tap)
		for _, state := range []string{"", "archived", "deleted"} {
			if listed := strings.Contains(owner.Get("/dashboard/orchard/links?state="+state).Body, pears); listed != (state == step.listedAs) {
				t.Errorf("once %s, listed as %q: %v", step.to, state, listed)
			}
		}
	}
}

func TestTheListIsSearchedAndPaged(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	var bulk []string
	for i := range 60 {
		bulk = append(bulk, fmt.Sprintf(`{"slug":"sale-%d","campaign":"100%% Off"}`, i))
	}
	account.Owner.Post("links/bulk", `{"links":[`+strings.Join(bulk, ",")+`]}`).Want(http.StatusOK)
	first := owner.Get("/dashboard/orchard/links?q=%25+off").Says(http.StatusOK, "Rows 1 to 50")
	owner.Get(first.Find(`href="([^"]+)" rel="next"`)).Says(http.StatusOK, "Rows 51 to 60").Omits(`rel="next"`, pears)
	owner.Get("/dashboard/orchard/links?q=orchard.example").Says(http.StatusOK, pears).Omits("sale-")
	owner.Get("/dashboard/orchard/links?page=99999999999999999999").Says(http.StatusOK, "No links here")

	slug := account.Owner.Post("temp-links", `{"ttlSeconds":60}`).Field("slug")
	owner.Get("/dashboard/orchard/links?kind=temporary").Says(http.StatusOK, slug).Omits(pears)
	owner.Post("/dashboard/orchard/links/"+slug+"/settings", "og_title", "Brief").Follow().Want(http.StatusOK)
	n.Advance(2 * time.Minute)
	owner.Do(http.MethodDelete, "/api/admin/temp-links/expired", nil).Want(http.StatusOK).Has("deleted", 1)
}

func TestRulesAreEditedAndTriedWithoutAClick(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	owner.Post(pears+"/rules/new", "countries", "Germany", "target", "https://a.example").Marks("countries")
	owner.Post(pears+"/rules/new", "countries", "DE").Says(http.StatusBadRequest, "The rule needs an override")
	owner.Post(pears+"/rules/new", "name", "German", "languages", "de", "redirect_url", "https://language.example").
		Want(http.StatusSeeOther)
	list := owner.Post(pears+"/rules/new", "name", "Alps", "countries", "at, ch", "redirect_url", "https://alps.example").
		Follow().Says(http.StatusOK, "Austria")
	try := func(query string) pagetest.Page { return owner.Get(pears + "/try?" + query) }
	try("country=AT&language=de").Says(http.StatusOK, "https://language.example", `The rule "German" applies`)

	version := list.Find(`name="version" value="(\w+)"`)
	owner.Post(pears+"/rules", "version", version, "up", "1").Want(http.StatusSeeOther)
	owner.Post(pears+"/rules", "version", version, "remove", "0").Says(http.StatusConflict, "meanwhile")
	try("country=AT&language=de").Says(http.StatusOK, "https://alps.example")
	try("device=iphone&country=FR").Says(http.StatusOK, "apps.apple.com", "it is for other countries")
	try("device=android&browser=firefox").Says(http.StatusOK, "play.google.com", "Firefox")
	try("device=iphone&browser=relay").Says(http.StatusOK, "Is redirected", "does not read the pasteboard")
	account.Owner.Post("links", `{"slug": "poster", "ios_tap_to_store": true}`).Want(http.StatusCreated)
	try("device=iphone&browser=relay").Says(http.StatusOK, "Sees a page that copies the link", "Private Relay hides")
	try("device=iphone").Says(http.StatusOK, "Is redirected")
	try("device=windows").Says(http.StatusOK, "Is redirected", "https://orchard.example/pears")
	for _, crawler := range strings.Fields("Facebook X LinkedIn WhatsApp Slack Discord Telegram Google") {
		try("device="+crawler).Says(http.StatusOK, "Is given the preview")
	}

	version = owner.Get(pears + "/rules/1").Find(`name="version" value="(\w+)"`)
	owner.Post(pears+"/rules/1", "version", version, "percent", "30", "target", "https://b.example").Want(http.StatusSeeOther)
	account.Owner.Get("links/pears").Has("routing_rules.0", `{"percent":30,"target":"https://b.example"}`).
		Has("routing_rules.1.name", "German")
	if got := n.Count(`SELECT count(*) FROM clicks`); got != 0 {
		t.Errorf("trying made %d clicks", got)
	}
}

func TestTheChecklistFollowsWhatHappens(t *testing.T) {
	n, account, owner := pagetest.Orchard(t, "WEBHOOK_ALLOW_PRIVATE=1")
	app := "/dashboard/orchard/apps/" + account.Owner.Get("apps").Field("data.0.id")
	done := func(want int) {
		t.Helper()
		n.Settle()
		owner.Get(app).Says(http.StatusOK, fmt.Sprintf("%d of 9 done", want))
	}
	owner.Get(app+"?sdk=flutter").Says(http.StatusOK, "apiKey: '"+account.SDK.Key+"'", `android:pathPrefix="/r/orchard/"`)
	done(2)
	referrer := n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears").Referrer()
	done(3)
	account.SDK.Post("app-installs", map[string]string{"os": "android", "device_id": "organic"})
	done(5)
	account.SDK.Post("app-installs", map[string]string{"os": "android", "device_id": "tapped", "install_referrer": referrer}).Has("matched", true)
	done(6)
	owner.Get(app).Says(http.StatusOK, `<li id="webhook">`, "(optional)")
	account.Owner.Post("webhooks", `{"url":"`+fakefiles.Start(t).URL+`","events":["link.created"]}`).Want(http.StatusCreated)
	owner.Get(app).Says(http.StatusOK, `<li class="done" id="webhook">`, "6 of 9 done")

	other := owner.Post("/dashboard/orchard/new-app", "name", "Second", "fraud_block_rules", "emulator",
		"fraud_block_rules", "stale_meta").Follow()
	other.Says(http.StatusOK, "0 of 7 done")
	account.Owner.Get("apps").Has("data.1.fraud_block_rules", `["emulator","stale_meta"]`).Has("data.1.probabilistic_match", false)
}
