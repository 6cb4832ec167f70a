package dashboard_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tapline/testenv/pagetest"
)

func TestEachFormMarksTheRefusedFieldByItsLabel(t *testing.T) {
	_, account, owner := pagetest.Orchard(t, "SIGN_IN_RATE_LIMIT=0")
	account.Owner.Post("links", `{"slug":"figs","external_id":"x1"}`).Want(http.StatusCreated)
	app := owner.Get("/dashboard/orchard/apps").Find(`href="/dashboard/orchard/(apps/[\w-]+)`)
	const target, rule = "target=https://orchard.example", "orchard/links/pears/rules/new"
	long := strings.Repeat("x", 300)
	for _, c := range []struct{ path, posted, field, problem string }{
		{"orchard/new-link", "slug=pears", "slug", "Slug already exists"},
		{"orchard/new-link", "slug=a b", "slug", "Slug must be 1 to 128"},
		{"orchard/new-link", "slug=a&target=x", "target", "Destination must be an http"},
		{"orchard/new-link", "slug=a&external_id=x1", "external_id", "External id already exists"},
		{"orchard/new-link", "slug=a&metadata={", "metadata", "Metadata is not valid JSON"},
		{"orchard/new-link", "slug=a&expires_at=x", "expires_at", "Expires at (UTC) must be a date"},
		{"orchard/new-link", "slug=a&preview_page=x", "preview_page", "Page to copy from "},
		{"orchard/links/pears/settings", "og_image_url=x", "og_image_url", "Image URL must be an http"},
		{rule, target + "&percent=101", "percent", "Share of visitors (%) must be from 1 to 100"},
		{rule, target + "&percent=x", "percent", "Share of visitors (%) must be a whole number"},
		{rule, target + "&countries=Spain", "countries", "Countries must be two-letter"},
		{rule, target + "&starts_at=2027-02-02T00:00&ends_at=2027-02-01T00:00", "ends_at", "End (UTC) must be after Start (UTC)"},
		{rule, target, "", "The rule needs a condition: Devices, Countries, Languages, Share of visitors (%), Start (UTC) or End (UTC)"},
		{rule, "percent=5", "", "The rule needs an override: Destination, Phone URL, Computer URL, iOS deep link, Android deep link or Metadata"},
		{"orchard/new-template", "name=", "name", "Name is required"},
		{"orchard/new-app", "name=A&ios_store_url=https://x.example", "ios_store_url", "App Store URL must be on"},
		{"orchard/" + app + "/settings", "name=A&ios_team_id=!", "ios_team_id", "Team id must be"},
		{"orchard/settings/hosts", "allowed_redirect_hosts=a/b", "allowed_redirect_hosts", "Hosts must be host names"},
		{"orchard/settings/retention", "retention_days=0", "retention_days", "Days to keep must be a whole number"},
		{"orchard/settings/delete", "username=grove", "username", "Account name must be orchard"},
		{"orchard/settings/keys", "name=" + long, "name", "Name must be at most"},
		{"orchard/settings/invites", "email=x&role=member", "email", "Email address must be an email address"},
		{"orchard/settings/invites", "email=orchard@example.com&role=member", "email", "Email address is on the team"},
		{"orchard/settings/invites", "email=a@example.com&role=king", "role", "Role must be viewer"},
		{"orchard/settings/currency", "currency=XXX", "currency", "Currency must be the ISO 4217 code"},
		{"orchard/settings/site-keys", "name=a&origins=5%s", "origins",
			`Origins must each be a scheme and a host, such as https://www.example.com, and not "5%s"`},
		{"orchard/settings/webhooks", "url=x", "url", "URL must be an http"},
		{"orchard/settings/exports", "data=x", "data", "Rows must be analytics"},
		{"orchard/settings/exports", "data=clicks&start=2026-02-02&end=2026-02-01", "start", "First day to Last day must be"},
		{"orchard/import/key", "key=x", "key", "SDK key, site key or account key must be dtg_ or adto_"},
		{"new-account", "username=orchard", "username", "Account name orchard is taken"},
		{"me/password", "password=short", "password", "New password needs 12 characters"},
		{"contact", "name=A&email=a@example.com", "message", "Message is required"},
	} {
		t.Run(c.path+" "+c.field, func(t *testing.T) {
			browser := owner.Fork()
			browser.T = t
			var pairs []string
			for pair := range strings.SplitSeq(c.posted, "&") {
				pairs = append(pairs, strings.SplitN(pair, "=", 2)...)
			}
			refused, place := browser.Post("/dashboard/"+c.path, pairs...), `(?s)<form[^>]*>(?:\s*<input type="hidden"[^>]*>)*\s*<div class="notice bad".*?<p>([^<]*)`
			if c.field == "" {
				refused.Omits("aria-invalid")
			} else {
				refused.Marks(c.field)
				place = `<p class="error"[^>]*>([^<]*)`
			}
			if got := refused.Find(place); !strings.HasPrefix(got, c.problem) {
				t.Errorf("the form says %q, want %q", got, c.problem)
			}
		})
	}
}

func TestAChoiceThatWasDeletedMeanwhileIsMarked(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	account.Owner.Post("apps", `{"name":"Second"}`).Want(http.StatusCreated)
	owner.Post("/dashboard/orchard/new-template", "name", "Spring").Want(http.StatusSeeOther)
	owner.Post("/dashboard/orchard/new-link", "slug", "a", "app_id", "gone").
		Marks("app_id").Says(http.StatusBadRequest, "App no longer exists")
	owner.Post("/dashboard/orchard/new-link", "slug", "a", "template_id", "gone").
		Marks("template_id").Says(http.StatusBadRequest, "Template no longer exists")
}

func TestTheAPIDoesNotShowARefusalsField(t *testing.T) {
	n, account, _ := pagetest.Orchard(t)
	var answer struct{ Error map[string]any }
	refused := account.Owner.Post("links", `{"slug":"a","routing_rules":[{"percent":5}]}`).Want(http.StatusBadRequest)
	if err := json.Unmarshal([]byte(refused.Body), &answer); err != nil {
		t.Fatal(err)
	}
	const message = "routing_rules[0] needs an override: target, redirect_url, fallback_url, " +
		"ios_deep_link_path, android_deep_link_path or metadata"
	keys := slices.Sorted(maps.Keys(answer.Error))
	if !slices.Equal(keys, []string{"code", "message", "request_id"}) || answer.Error["message"] != message {
		t.Errorf("got %s", refused.Body)
	}
	pagetest.NewClient(n).Get("/openapi.json").Says(http.StatusOK, "required_scope").Omits("Wording")
}

func TestARefusalOutsideAFormShowsNoAPIName(t *testing.T) {
	_, account, owner := pagetest.Orchard(t)
	id := account.Owner.Post("link-templates", `{"name":"Spring"}`).Want(http.StatusCreated).Field("id")
	account.Owner.Post("links", `{"slug":"a","template_id":"`+id+`"}`).Want(http.StatusCreated)
	owner.Post("/dashboard/orchard/templates/"+id+"/delete").
		Says(http.StatusConflict, "Links still use this template").Omits("template_id")
}
