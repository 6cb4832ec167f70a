package imports_test

import (
	"bytes"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/imports"
	"tapline/node/imports/linkfile"
	"tapline/storage/accounts"
	"tapline/storage/links"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func importText(t *testing.T, n *nodetest.Node, a nodetest.Account, text string, dryRun bool) imports.Report {
	t.Helper()
	file, err := linkfile.Open([]byte(text), linkfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := n.Importer.File(t.Context(), change.Operator.In(a.ID), file, imports.Mode{DryRun: dryRun})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func stored(n *nodetest.Node, a nodetest.Account) accounts.Account {
	return nodetest.Rows[accounts.Account](n, `SELECT * FROM users WHERE id = ?`, a.ID)[0]
}

func wantEqual(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func TestDryRunThenImportThenAgain(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	a := n.NewAccount("orchard")
	a.Owner.Post("links", `{"slug":"taken","target":"https://other.example","external_id":"x"}`).Want(http.StatusCreated)
	text := "slug,target,external_id\ntaken,https://a.example,\nbad slug,https://a.example,\nl0,nowhere,\nAb3,https://a.example,\naB3,https://b.example,\n" +
		"aB3,https://c.example,\nheld,https://a.example,x\n"
	for i := range 1200 {
		text += fmt.Sprintf("l%d,https://a.example/%[1]d,\n", i)
	}
	before := n.DB.Applied()
	dry := importText(t, n, a, text, true)
	wantEqual(t, n.DB.Applied()-before < 2 && n.Count(`SELECT count(*) FROM links`) == 1, true) // a key's use may have been noted

	first := importText(t, n, a, text, false)
	wantEqual(t, first.Tally, dry.Tally)
	wantEqual(t, first.Created, 1202)
	wantEqual(t, first.Errors, []imports.Failure{
		{Line: 3, Slug: "bad slug", Error: "slug must be 1 to 128 characters from A-Z, a-z, 0-9, _ and -"},
		{Line: 4, Slug: "l0", Error: "target must be an http or https URL, such as https://example.com/page"},
		{Line: 7, Slug: "aB3", Error: "line 6 has the same slug"},
		{Line: 8, Slug: "held", Error: "external_id already exists"},
	})
	a.Owner.Get("links/taken").Has("target", "https://other.example")
	a.Owner.Get("links/Ab3").Has("target", "https://a.example")
	a.Owner.Get("links/aB3").Has("target", "https://b.example")

	second := importText(t, n, a, text, false)
	wantEqual(t, []int{second.Created, second.Existing, second.Differing, len(second.Errors)}, []int{0, 1202, 1, 4})
	wantEqual(t, n.Count(`SELECT count(*) FROM links`), int64(1203))
	wantEqual(t, n.Count(`SELECT sum(changes ->> '$.created[1]') FROM audit_events WHERE action = 'links.imported'`), int64(1202))
}

func TestExportThenImportGivesEqualLinks(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	from, to := n.NewAccount("orchard"), n.NewAccount("meadow")
	var template, app [2]string
	for i, a := range []nodetest.Account{from, to} {
		a.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
		app[i] = a.Owner.Post("apps", `{"name":"Second"}`).Field("id")
		template[i] = a.Owner.Post("link-templates", `{"name":"Spring","target":"https://t.example"}`).Field("id")
	}
	from.Owner.Post("links", `{"slug":"-Full","app_id":"`+app[0]+`","template_id":"`+template[0]+`","target":"https://a.example/?a=1,2&b=\"","label":"=1+1",
		"redirect_url":"https://r.example","fallback_url":"https://f.example","expired_url":"https://e.example","ios_deep_link_path":"i","android_deep_link_path":"a",
		"og_title":"Größe","og_description":"two\nlines","og_image_url":"https://i.example","campaign":"c","adgroup":"g","creative":"v","utm_source":"s","utm_medium":"m",
		"utm_campaign":"u","utm_term":"t","utm_content":"o","ios_tap_to_store":true,"mobile_interstitial":false,"append_click_id":true,"forward_query":false,
		"routing_rules":[{"platforms":["ios"],"ends_at":"2030-01-01","target":"https://i.example","metadata":{"arm":"b"}}],"metadata":{"n":1.50,"s":"<x>"},"external_id":"007",
		"expires_at":"2031-02-03T04:05:06.789Z","disabled":true,"disabled_reason":"why","archived":true,
		"tags":["print","a;b"],"desktop_qr":true,"forward_path":false}`).Want(http.StatusCreated)
	from.Owner.Post("links", `{"slug":"bare"}`).Want(http.StatusCreated)
	from.Owner.Put("links/bare", `{"label":"edited"}`).Want(http.StatusOK)
	from.SDK.Post("referral-links", `{"customer_id":"c1"}`).Want(http.StatusCreated)
	n.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/bare").LeadsTo("https://play.google.com")
	n.Settle()

	var file bytes.Buffer
	if err := n.Importer.Export(t.Context(), change.Operator.In(from.ID), stored(n, from), &file); err != nil {
		t.Fatal(err)
	}
	report := importText(t, n, to, file.String(), false)
	wantEqual(t, []int{report.Created, len(report.Errors), len(report.Dropped)}, []int{3, 0, 0})
	linksOf := func(a nodetest.Account) []links.Link {
		list := nodetest.Rows[links.Link](n, `SELECT * FROM links WHERE user_id = ? ORDER BY slug`, a.ID)
		for i := range list {
			list[i].Seq, list[i].ID, list[i].AccountID, list[i].AppID, list[i].TemplateID = 0, "", 0, "", ""
			list[i].CreatedVia = "" // a file does not say
		}
		return list
	}
	wantEqual(t, linksOf(to), linksOf(from))
	to.Owner.Get("links/-Full").Has("app_id", app[1]).Has("template_id", template[1])

	// What the API takes, and a file cannot keep, is no difference.
	from.Owner.Put("links/bare", `{"og_title":"a\nb","og_description":"c\r\nd"}`).Want(http.StatusOK)
	file.Reset()
	wantEqual(t, n.Importer.Export(t.Context(), change.Operator.In(from.ID), stored(n, from), &file), nil)
	again := importByAPI(from, "update=true", file.String())
	wantEqual(t, []int{again.Existing, again.Updated, len(again.Errors), len(again.Warnings)}, []int{3, 0, 0, 0})
}

func TestFirebaseFallbacksAllSurvive(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	a := n.NewAccount("orchard")
	a.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
	report := importText(t, n, a, `short_link,link,apn,afl,amv,ifl,ipfl,ofl,sd
https://o.page.link/All,https://w.example/p,com.orchard.app,https://android.example,12,https://ios.example,https://ipad.example,https://desktop.example,
https://o.page.link/One,https://w.example/p,com.orchard.app,https://android.example,,,,,`+strings.Repeat("long ", 40), false)
	wantEqual(t, report.Dropped, []string{"apn", "amv"})
	wantEqual(t, report.Warnings, []imports.Warning{{Warning: "og_description is cut to 150 characters", Count: 1, Lines: []int{3}}})
	for agent, want := range map[string][2]string{
		apitest.Android: {"https://android.example", "https://android.example"},
		apitest.IPhone:  {"https://ios.example", "https://apps.apple.com"},
		apitest.IPad:    {"https://ipad.example", "https://apps.apple.com"},
		apitest.Desktop: {"https://desktop.example", "https://w.example/p"},
	} {
		n.Visitor().With("User-Agent", agent).Get("/r/orchard/All").LeadsTo(want[0])
		n.Visitor().With("User-Agent", agent).Get("/r/orchard/One").LeadsTo(want[1])
	}
}

func TestAdoptedKeysWork(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	a, other := n.NewAccount("orchard"), n.NewAccount("meadow")
	sdk, owner := "dtg_pub_"+strings.Repeat("ab", 16), "dtg_"+strings.Repeat("cd", 16)
	adopt := func(a nodetest.Account, key string) error {
		_, err := n.Issuer.AdoptKey(t.Context(), change.Operator.In(a.ID), key, auth.Grants{})
		return err
	}
	for _, key := range []string{sdk, owner, sdk, owner} {
		wantEqual(t, adopt(a, key), nil)
	}
	wantEqual(t, n.Count(`SELECT count(*) FROM api_keys WHERE user_id = ?`, a.ID), int64(3))
	n.Visitor().WithKey(owner).Get("apps").Want(http.StatusOK)
	a.Owner.Get("apps").WantError(http.StatusUnauthorized, "invalid_api_key")
	n.Visitor().WithKey(sdk).Post("device-ping", `{"device_id":"d"}`).Want(http.StatusOK)
	n.Visitor().WithKey(sdk).Post("links", `{"slug":"a"}`).WantError(http.StatusForbidden, "insufficient_scope")
	for _, key := range []string{sdk, owner, "dtg_short", "dtg_site_" + strings.Repeat("ab", 16)} {
		if adopt(other, key) == nil {
			t.Errorf("%s was adopted", key)
		}
	}
}
