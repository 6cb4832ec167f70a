package dashboard_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"tapline/node/frame/auth"
	"tapline/storage/accounts"
	"tapline/testenv/browser"
)

func TestImportScreensPreviewAndRemap(t *testing.T) {
	n, account, _ := orchard(t)
	path := filepath.Join(t.TempDir(), "links.csv")
	if err := os.WriteFile(path, []byte(`Short Link;Ziel;apn;afl;ifl;ofl;st
https://orchard.page.link/aB3;https://orchard.example/pears/1;com.orchard.app;https://orchard.example/android;https://orchard.example/ios;https://orchard.example;<b>Pears</b>
https://orchard.page.link/Plums;https://orchard.example/plums?a=long&query=that&goes=on&and=on;com.orchard.app;;;;`+strings.Repeat("Plums ", 30)+`
https://orchard.page.link/broken;orchard.example;;;;;
`), 0o600); err != nil {
		t.Fatal(err)
	}
	link, err := n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})
	if err != nil {
		t.Fatal(err)
	}
	chromium := browser.Start(t)
	says := func(tab camera, text string) { tab.WaitFor(`document.body?.innerText.includes("` + text + `")`) }
	preview := func(tab camera) {
		tab.Visit(n.Hosts.Web + "/dashboard/orchard/import")
		tab.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
		tab.Click("form[enctype] button")
		says(tab, "the row has no destination")
		tab.WaitFor(`document.readyState === "complete"`)
		tab.Eval(`document.querySelector("select[aria-label='Field for Ziel']").value = "target"`)
		tab.Click("#import footer button")
		says(tab, "Import 2 links")
		says(tab, "Dropped columns: apn")
		says(tab, "<b>Pears</b>")
		tab.look("import-preview")
	}
	phone := newCamera(t, chromium, "phone")
	phone.Visit(link.URL)
	preview(phone)
	tab := newCamera(t, chromium, "wide")
	preview(tab)
	account.Owner.Get("links/aB3").Want(http.StatusNotFound)
	tab.Click("button[name=confirm]")
	says(tab, "See the links")
	says(tab, "target must be an http or https URL")
	tab.look("import-result")
	account.Owner.Get("links/aB3").Has("target", "https://orchard.example/pears/1").Has("ios_deep_link_path", "pears/1")
}

func TestExportAndAdoptionFromTheDashboard(t *testing.T) {
	n, account, owner := orchard(t)
	owner.get("/dashboard/orchard/links.csv").says(http.StatusOK, "slug,short_url,target", "https://orchard.example/pears")
	owner.post("/dashboard/orchard/import").says(http.StatusBadRequest, "Choose a CSV file")

	const adopt = "/dashboard/orchard/import/key"
	key := "dtg_pub_" + strings.Repeat("ab", 16)
	app := n.Visitor().WithKey(key)
	other, _ := teammate(t, n, account.ID, "other@example.com", accounts.Owner)
	other.get("/dashboard/orchard/import").says(http.StatusOK, "only the operator can adopt").omits(adopt)
	for _, offered := range []string{key, "dtg_" + strings.Repeat("ab", 16)} {
		other.post(adopt, "key", offered).says(http.StatusForbidden, "Only the operator")
		n.Visitor().WithKey(offered).Get("links/pears").Want(http.StatusUnauthorized)
	}

	operator := enter(t, n, auth.Recipient{Username: "orchard", Operator: true})
	operator.post(adopt, "key", "dtg_short").marks("key")
	operator.post(adopt, "key", key).follow().says(http.StatusOK, "now works here", key)
	app.Get("links/pears").Want(http.StatusOK)
	app.Get("links").WantError(http.StatusForbidden, "insufficient_scope")
	operator.post(adopt, "key", key, "links_list", "true").follow().says(http.StatusOK, "Lists links")
	app.Get("links").Has("data.0.slug", "pears")
}
