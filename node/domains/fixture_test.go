package domains_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/node/operator"
	"tapline/storage/jobruns"
	"tapline/testenv/apitest"
	"tapline/testenv/fakedns"
	"tapline/testenv/nodetest"
)

const (
	target = "edge.tapline.example"
	day    = 24 * time.Hour
)

// fakeFly is the certificates API of the app tapline.
type fakeFly struct {
	mu     sync.Mutex
	status map[string]string // of each host name's certificate
	down   bool
}

func (f *fakeFly) change(edit func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	edit()
}

func (f *fakeFly) has(hostname string) (has bool) {
	f.change(func() { has = f.status[hostname] != "" })
	return has
}

func (f *fakeFly) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	hostname, action, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/v1/apps/tapline/certificates/"), "/")
	switch {
	case f.down:
		http.Error(w, "<html>", http.StatusBadGateway)
	case r.Header.Get("Authorization") != "FlyV1 fm2_test":
		w.WriteHeader(http.StatusUnauthorized)
	case r.Method == http.MethodPost && hostname == "acme":
		var body struct{ Hostname string }
		if json.NewDecoder(r.Body).Decode(&body) != nil || strings.HasPrefix(body.Hostname, "refused.") {
			http.Error(w, `{"error":"not allowed"}`, http.StatusUnprocessableEntity)
			return
		}
		f.status[body.Hostname] = "pending_validation"
		w.WriteHeader(http.StatusCreated)
		f.describe(w, body.Hostname)
	case f.status[hostname] == "":
		w.WriteHeader(http.StatusNotFound)
	case r.Method == http.MethodPost && action == "check":
		f.describe(w, hostname)
	case r.Method == http.MethodDelete && action == "":
		delete(f.status, hostname)
		w.WriteHeader(http.StatusNoContent)
	default:
		w.WriteHeader(http.StatusMethodNotAllowed)
	}
}

func (f *fakeFly) describe(w http.ResponseWriter, hostname string) {
	fmt.Fprintf(w, `{"hostname":"%[1]s","status":"%[2]s","configured":false,"acme_requested":true,"rate_limited_until":null,"certificates":[],
		"validation":{"dns_configured":false,"alpn_configured":false,"http_configured":false,"ownership_txt_configured":%[3]t},
		"dns_requirements":{"a":["192.0.2.9"],"aaaa":[],"cname":"x1.tapline.fly.dev",
			"acme_challenge":{"name":"_acme-challenge.%[1]s","target":"%[1]s.x1.flydns.net."},
			"ownership":{"name":"_fly-ownership.%[1]s","app_value":"app-x1","org_value":"org-x2"}},"validation_errors":[]}`,
		hostname, f.status[hostname], f.status[hostname] != "pending_validation")
}

// fixture is the account orchard, with an app and the link pears.
type fixture struct {
	*nodetest.Node
	nodetest.Account
	t    *testing.T
	zone *fakedns.Zone
}

func start(t *testing.T, settings ...string) fixture {
	t.Parallel()
	z, address := fakedns.Start(t)
	z.Publish(target, "A 192.0.2.1")
	n := nodetest.Start(t, append(settings, "CUSTOM_DOMAIN_DNS="+address, "ROOT_DOMAIN=links.example")...)
	f := fixture{n, n.NewAccount("orchard"), t, z}
	f.Owner.Post("apps", strings.Replace(apitest.App, "{", `{"fallback_url":"https://orchard.example/",`, 1)).Want(http.StatusCreated)
	f.Owner.Post("links", `{"slug":"pears"}`).Want(http.StatusCreated)
	return f
}

func behindProxy(t *testing.T) fixture { return start(t, "CUSTOM_DOMAIN_TARGET="+target) }

func onFly(t *testing.T, settings ...string) (fixture, *fakeFly) {
	fly := &fakeFly{status: map[string]string{}}
	server := httptest.NewServer(fly)
	t.Cleanup(server.Close)
	return start(t, append(settings, "FLY_APP_NAME=tapline", "FLY_API_TOKEN=fm2_test", "FLY_API_URL="+server.URL+"/v1")...), fly
}

func (f fixture) add(hostname string) apitest.Response {
	f.t.Helper()
	return f.Owner.Post("domains", `{"hostname":"`+hostname+`"}`)
}

// addActive returns the new domain's path.
func (f fixture) addActive(hostname string) string {
	f.t.Helper()
	f.zone.Publish(hostname, "CNAME "+target+".")
	return "domains/" + f.add(hostname).Want(http.StatusCreated).Has("status", "active").Field("id")
}

// prove publishes the record that one of a claim's answers asks for.
func (f fixture) prove(claim apitest.Response, record int) {
	field := func(name string) string { return claim.Field(fmt.Sprintf("dns_records.%d.%s", record, name)) }
	f.zone.Publish(field("name"), "TXT "+field("value"))
}

func (f fixture) on(host string) apitest.Client {
	return f.Visitor().With("Host", host).With("User-Agent", apitest.Android)
}

func (f fixture) wantStatus(status string) {
	f.t.Helper()
	f.Owner.Get("domains").Has("data.0.status", status)
}

func (f fixture) wantPrinted(host string) {
	f.t.Helper()
	f.Owner.Get("links/pears").Has("url", "https://"+host+"/pears")
}

// sweep runs the job some time later, and checks its status and all its counts.
func (f fixture) sweep(after time.Duration, want string) {
	f.t.Helper()
	f.Advance(after)
	run, err := f.Jobs.Run(f.t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: "custom-domains"}})
	if err != nil {
		f.t.Fatal(err)
	}
	job := run.Jobs[0]
	if got := fmt.Sprint(job.Status, " ", strings.TrimPrefix(fmt.Sprint(job.Counts), "map")); got != want {
		f.t.Fatalf("the job ended %s, want %s: %s", got, want, job.Error)
	}
}
