package links_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"tapline/node/links"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

func TestAPreviewIsFilledFromAPage(t *testing.T) {
	n, account, owner := pagetest.Orchard(t, "WEBHOOK_ALLOW_PRIVATE=1")
	pages := map[string]string{
		"/shop/plums": `<title>Shop</title><meta property="og:title" content="Plums &amp; pêches"><META NAME="Description" content=" Ripe
			now "><meta property="og:image" content="plum.png"/>`,
		"/latin": "<title>Caf\xe9 " + strings.Repeat("x", 200) + `</title><meta property="og:image" content="javascript:1">`,
		"/late":  strings.Repeat(" ", 512<<10) + "<title>Late</title>",
	}
	var calls atomic.Int64
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		w.Header().Set("Content-Type", "text/html")
		if page, found := pages[r.URL.Path]; found {
			_, _ = io.WriteString(w, page)
		} else if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/shop/plums", http.StatusFound)
		} else {
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	create := func(address string, more ...string) pagetest.Page {
		return owner.Post("/dashboard/orchard/new-link", append([]string{"slug", "plums", "preview_page", address}, more...)...)
	}

	create(site.URL+"/shop/plums").Marks("preview_page").Says(http.StatusBadRequest, "must be a public page", `value="plums"`)
	if calls.Load() != 0 {
		t.Fatal("a page on loopback was fetched")
	}

	n.Links.Previews = links.NewPreviewReader(&net.Dialer{})
	create("plums").Marks("preview_page").Says(http.StatusBadRequest, "http or https")
	create(site.URL+"/gone").Marks("preview_page").Says(http.StatusBadRequest, "status 404")
	create(site.URL+"/late").Marks("preview_page").Says(http.StatusBadRequest, "first 512 KB")
	create(site.URL + "/moved").Want(http.StatusSeeOther)
	account.Owner.Get("links/plums").Has("og_title", "Plums & pêches").Has("og_description", "Ripe now").
		Has("og_image_url", site.URL+"/shop/plum.png")

	owner.Post("/dashboard/orchard/links/pears/settings", "target", "https://orchard.example/pears", "og_title", "Typed",
		"preview_page", site.URL+"/shop/plums").Want(http.StatusSeeOther)
	account.Owner.Get("links/pears").Has("og_title", "Typed").Has("og_description", "Ripe now")

	owner.Post("/dashboard/orchard/new-app", "name", "Cafe", "preview_page", site.URL+"/latin").Want(http.StatusSeeOther)
	got := nodetest.Rows[string](n, `SELECT concat(og_title, og_image_url) FROM apps WHERE name = 'Cafe'`)[0]
	if want := "Café " + strings.Repeat("x", 145); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
