package links_test

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"tapline/node/frame/web"
	"tapline/node/links"
	"tapline/testenv"
	"tapline/testenv/pagetest"
)

func TestAssociationFilesAreFetchedAsAPhoneWould(t *testing.T) {
	var answer atomic.Pointer[http.HandlerFunc]
	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*answer.Load())(w, r) }))
	proxy.Config.ErrorLog = log.New(io.Discard, "", 0)
	proxy.StartTLS()
	defer proxy.Close()
	n, account, owner := pagetest.Orchard(t, "PUBLIC_BASE_URL="+proxy.URL)
	roots := x509.NewCertPool()
	roots.AddCert(proxy.Certificate())
	app := "apps/" + account.Owner.Get("apps").Field("data.0.id")
	account.Owner.Put(app, `{"android_sha256_fingerprints":["`+strings.Repeat("AB:", 31)+`AB"]}`).Want(http.StatusOK)
	setup := "/dashboard/orchard/" + app
	check := func(front http.HandlerFunc) pagetest.Page {
		answer.Store(&front)
		return owner.Post(setup + "/check-files")
	}
	unasked := func(http.ResponseWriter, *http.Request) { t.Error("a file was fetched") }
	serving := func(kind, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			_, _ = io.WriteString(w, body)
		}
	}

	check(unasked).Says(http.StatusOK, "OFFLINE", "Not checked").Omits("Check now")
	n.Links.FileChecker = links.NewFileChecker(web.PublicDialer(), roots)
	check(unasked).Says(http.StatusOK, "No public address")
	n.Links.FileChecker = links.NewFileChecker(&net.Dialer{}, x509.NewCertPool())
	check(unasked).Says(http.StatusOK, "certificate is not valid")

	n.Links.FileChecker = links.NewFileChecker(&net.Dialer{}, roots)
	owner.Get(setup).Says(http.StatusOK, "Check now", "Not checked")
	if body := check(httputil.NewSingleHostReverseProxy(testenv.Must(url.Parse(n.URL))).ServeHTTP).Body; strings.Count(body, ">Valid<") != 2 {
		t.Errorf("the node's own files are not both valid:\n%s", body)
	}
	for problem, front := range map[string]http.HandlerFunc{
		"status 404":             http.NotFound,
		"It redirects":           http.RedirectHandler("/elsewhere", http.StatusFound).ServeHTTP,
		"as application/json":    serving("text/html", "<p>Parked</p>"),
		"larger than 128 KB":     serving("application/json", strings.Repeat(" ", 129<<10)),
		"does not list this app": serving("application/json", `[{"target":{"package_name":"com.example.other"}}]`),
	} {
		check(front).Says(http.StatusOK, problem).Omits(">Valid<")
	}
}

func TestANodeOnLocalhostSaysWhatPhonesNeed(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	owner.Get("/dashboard/orchard/apps/"+account.Owner.Get("apps").Field("data.0.id")).Says(http.StatusOK, "only over HTTPS")
	owner.Get("/dashboard/orchard/links/pears").Says(http.StatusOK, "Only this computer")
	pagetest.NewDomain(t, n, account)
	owner.Get("/dashboard/orchard/links/pears").Omits("Only this computer")
}
