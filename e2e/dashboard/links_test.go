package dashboard_test

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"tapline/storage/links"
	"tapline/testenv/apitest"
)

const pears = "/dashboard/orchard/links/pears"

func TestFormsHaveEveryFieldOfTheAPI(t *testing.T) {
	_, account, owner := orchard(t)
	template := owner.post("/dashboard/orchard/new-template", "name", "Spring").follow().find(`href="(/dashboard/orchard/templates/[^"]+)"`)
	for path, settings := range map[string]any{
		pears + "/settings": links.Settings{}, pears + "/rules/new": links.Rule{}, template: links.TemplateSettings{},
		"/dashboard/orchard/apps/" + account.Owner.Get("apps").Field("data.0.id") + "/settings": links.AppSettings{},
	} {
		form := owner.get(path)
		for _, field := range reflect.VisibleFields(reflect.TypeOf(settings)) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "routing_rules" {
				form.says(http.StatusOK, `name="`+name+`"`)
			}
		}
	}
}

func TestALinkFormKeepsItsInputAndNamesTheField(t *testing.T) {
	_, account, owner := orchard(t)
	create := func(pairs ...string) page {
		return owner.post("/dashboard/orchard/new-link", append(pairs, "slug", "plums", "label", `"><script>`)...)
	}
	create("slug", "pears").marks("slug").says(http.StatusConflict, "Slug already exists")
	create("og_image_url", "nowhere").marks("og_image_url").says(http.StatusBadRequest, "Image URL must be", `value="plums"`, `"><script>`).omits(`"><script>`)
	create("metadata", "{").marks("metadata")
	create("expires_at", "tomorrow").marks("expires_at")
	create("label", strings.Repeat("x", 300<<10)).Want(http.StatusRequestEntityTooLarge)
	create("metadata", `{"n":12345678901234567890}`, "expires_at", "2099-01-02T03:04", "mobile_interstitial", "false").follow().says(http.StatusOK, "qr.svg")
	account.Owner.Get("links/plums").Has("label", `"><script>`).Has("expires_at", "2099-01-02T03:04:00.000Z").
		Has("mobile_interstitial", false).Has("ios_tap_to_store", "null")

	account.Owner.Put("links/plums", `{"expires_at":"2099-01-02T03:04:05Z"}`).Want(http.StatusOK)
	owner.get("/dashboard/orchard/links/plums/settings").says(http.StatusOK, "12345678901234567890")
	owner.post("/dashboard/orchard/links/plums/settings", "expires_at", "2099-01-02T03:04", "campaign", "spring").Want(http.StatusSeeOther)
	account.Owner.Get("links/plums").Has("campaign", "spring").Has("label", "null").Has("expires_at", "2099-01-02T03:04:05.000Z")
}

func TestALinkIsPausedArchivedDeletedAndRestored(t *testing.T) {
	n, _, owner := orchard(t)
	for _, step := range []struct {
		to, listedAs string
		tap          int
	}{
		{"paused", "", http.StatusGone}, {"resumed", "", http.StatusFound}, {"archived", "archived", http.StatusFound},
		{"deleted", "deleted", http.StatusNotFound}, {"restored", "archived", http.StatusFound}, {"unarchived", "", http.StatusFound},
		{"purged", "nowhere", http.StatusNotFound},
	} {
		owner.post(pears + "/state?to=" + step.to).follow().Want(http.StatusOK)
		n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears").Want(step.tap)
		for _, state := range []string{"", "archived", "deleted"} {
			if listed := strings.Contains(owner.get("/dashboard/orchard/links?state="+state).Body, pears); listed != (state == step.listedAs) {
				t.Errorf("once %s, listed as %q: %v", step.to, state, listed)
			}
		}
	}
}

func TestTheListIsSearchedAndPaged(t *testing.T) {
	n, account, owner := orchard(t)
	var bulk []string
	for i := range 60 {
		bulk = append(bulk, fmt.Sprintf(`{"slug":"sale-%d","campaign":"100%% Off"}`, i))
	}
	account.Owner.Post("links/bulk", `{"links":[`+strings.Join(bulk, ",")+`]}`).Want(http.StatusOK)
	first := owner.get("/dashboard/orchard/links?q=%25+off").says(http.StatusOK, "Rows 1 to 50")
	owner.get(first.find(`href="([^"]+)" rel="next"`)).says(http.StatusOK, "Rows 51 to 60").omits(`rel="next"`, pears)
	owner.get("/dashboard/orchard/links?q=orchard.example").says(http.StatusOK, pears).omits("sale-")
	owner.get("/dashboard/orchard/links?page=99999999999999999999").says(http.StatusOK, "No links here")

	slug := account.Owner.Post("temp-links", `{"ttlSeconds":60}`).Field("slug")
	owner.get("/dashboard/orchard/links?kind=temporary").says(http.StatusOK, slug).omits(pears)
	owner.post("/dashboard/orchard/links/"+slug+"/settings", "og_title", "Brief").follow().Want(http.StatusOK)
	n.Advance(2 * time.Minute)
	owner.do(http.MethodDelete, "/api/admin/temp-links/expired", nil).Want(http.StatusOK).Has("deleted", 1)
}

func TestRulesAreEditedAndTriedWithoutAClick(t *testing.T) {
	n, account, owner := orchard(t)
	owner.post(pears+"/rules/new", "countries", "Germany", "target", "https://a.example").marks("countries")
	owner.post(pears+"/rules/new", "countries", "DE").says(http.StatusBadRequest, "The rule needs an override")
	owner.post(pears+"/rules/new", "name", "German", "languages", "de", "redirect_url", "https://language.example").Want(http.StatusSeeOther)
	list := owner.post(pears+"/rules/new", "name", "Alps", "countries", "at, ch", "redirect_url", "https://alps.example").follow().says(http.StatusOK, "Austria")
	try := func(query string) page { return owner.get(pears + "/try?" + query) }
	try("country=AT&language=de").says(http.StatusOK, "https://language.example", `The rule "German" applies`)

	version := list.find(`name="version" value="(\w+)"`)
	owner.post(pears+"/rules", "version", version, "up", "1").Want(http.StatusSeeOther)
	owner.post(pears+"/rules", "version", version, "remove", "0").says(http.StatusConflict, "meanwhile")
	try("country=AT&language=de").says(http.StatusOK, "https://alps.example")
	try("device=iphone&country=FR").says(http.StatusOK, "apps.apple.com", "it is for other countries")
	try("device=android&browser=firefox").says(http.StatusOK, "play.google.com", "Firefox")
	try("device=windows").says(http.StatusOK, "Sees a page with the QR code")
	for _, crawler := range strings.Fields("Facebook X LinkedIn WhatsApp Slack Discord Telegram Google") {
		try("device="+crawler).says(http.StatusOK, "Is given the preview")
	}

	version = owner.get(pears + "/rules/1").find(`name="version" value="(\w+)"`)
	owner.post(pears+"/rules/1", "version", version, "percent", "30", "target", "https://b.example").Want(http.StatusSeeOther)
	account.Owner.Get("links/pears").Has("routing_rules.0", `{"percent":30,"target":"https://b.example"}`).Has("routing_rules.1.name", "German")
	if got := n.Count(`SELECT count(*) FROM clicks`); got != 0 {
		t.Errorf("trying made %d clicks", got)
	}
}

func TestTheChecklistFollowsWhatHappens(t *testing.T) {
	n, account, owner := orchard(t, "WEBHOOK_ALLOW_PRIVATE=1")
	app := "/dashboard/orchard/apps/" + account.Owner.Get("apps").Field("data.0.id")
	done := func(want int) {
		t.Helper()
		n.Settle()
		owner.get(app).says(http.StatusOK, fmt.Sprintf("%d of 8 done", want))
	}
	owner.get(app).says(http.StatusOK, "apiKey: '"+account.SDK.Key+"'", `android:pathPrefix="/r/orchard/"`)
	done(2)
	referrer := n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears").Referrer()
	done(3)
	account.SDK.Post("app-installs", map[string]string{"os": "android", "device_id": "organic"})
	done(5)
	account.SDK.Post("app-installs", map[string]string{"os": "android", "device_id": "tapped", "install_referrer": referrer}).Has("matched", true)
	done(6)
	owner.get(app).says(http.StatusOK, `<li id="webhook">`, "(optional)")
	account.Owner.Post("webhooks", `{"url":"`+listener(t)+`","events":["link.created"]}`).Want(http.StatusCreated)
	owner.get(app).says(http.StatusOK, `<li class="done" id="webhook">`, "6 of 8 done")

	other := owner.post("/dashboard/orchard/new-app", "name", "Second", "fraud_block_rules", "emulator", "fraud_block_rules", "stale_meta").follow()
	other.says(http.StatusOK, "1 of 6 done")
	account.Owner.Get("apps").Has("data.1.fraud_block_rules", `["emulator","stale_meta"]`).Has("data.1.probabilistic_match", false)
}
