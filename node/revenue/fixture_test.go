package revenue_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/node/operator"
	"tapline/storage/jobruns"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/fakeapple"
	"tapline/testenv/nodetest"
)

type object = map[string]any

const day = 24 * time.Hour

// orchard is a node with one account, its app, the link pears, and an install that the link earned.
type orchard struct {
	*nodetest.Node
	nodetest.Account
	t                 *testing.T
	apple             *fakeapple.Store
	appID, installID  string
	appleURL, playURL string
}

func start(t *testing.T, settings ...string) *orchard {
	t.Parallel()
	o := &orchard{t: t, apple: fakeapple.New(t)}
	o.Node = nodetest.Start(t, append(settings, "APPLE_ROOT_CA="+o.apple.RootFile, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0")...)
	o.Account = o.NewAccount("orchard")
	o.appID = o.Owner.Post("apps", apitest.App).Want(http.StatusCreated).Field("id")
	o.Owner.Post("links", object{"slug": "pears"}).Want(http.StatusCreated)
	referrer := o.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/pears").Referrer()
	o.Settle()
	o.installID = o.install(object{"device_id": "phone", "install_referrer": referrer})
	urls := o.Owner.Put(o.stores(), object{"play_service_account": serviceAccount}).Want(http.StatusOK)
	o.appleURL, o.playURL = urls.Field("apple_url"), urls.Field("play_url")
	return o
}

func (o *orchard) stores() string { return "apps/" + o.appID + "/store-notifications" }

func (o *orchard) install(body object) string {
	o.t.Helper()
	return o.SDK.Post("app-installs", body).Want(http.StatusOK).Field("install_id")
}

func pathOf(url string) string {
	_, path, _ := strings.Cut(url, "/api/v1/")
	return path
}

// report sends a conversion of the customer ada from the install.
func (o *orchard) report(conversion object) apitest.Response {
	o.t.Helper()
	conversion["type"], conversion["customer_id"] = "conversion", "ada"
	return o.SDK.Post("events", object{"device_id": "phone", "install_id": o.installID, "events": []object{conversion}})
}

func (o *orchard) notify(kind, id string, changes object) apitest.Response {
	o.t.Helper()
	return o.Visitor().Post(pathOf(o.appleURL), o.apple.Notification(kind, id, changes))
}

// want compares rows, each as the values of some expressions with | between them.
func (o *orchard) want(columns, from string, want ...string) {
	o.t.Helper()
	o.Settle()
	row := "coalesce(" + strings.ReplaceAll(columns, "; ", ", '') || '|' || coalesce(") + ", '') || ''"
	if got := nodetest.Rows[string](o.Node, "SELECT "+row+" FROM "+from); !slices.Equal(got, want) {
		o.t.Errorf("%s of %s:\n got %q\nwant %q", columns, from, got, want)
	}
}

// wantRevenue checks the net revenue of the link, which is to be all of the account's.
func (o *orchard) wantRevenue(want any) {
	o.t.Helper()
	for _, filter := range []string{"", "&link=pears"} {
		o.Owner.Get("analytics?interval=365d&group_by=none&event=revenue"+filter).Want(http.StatusOK).Has("data.0.revenue", want)
	}
}

// run returns the first job of a run that ends with the status.
func (o *orchard) run(trigger string, status any) jobruns.Job {
	o.t.Helper()
	run, err := o.Jobs.Run(o.t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: trigger}})
	if err != nil || fmt.Sprint(run.Status) != fmt.Sprint(status) {
		o.t.Fatalf("got %+v, %v", run, err)
	}
	return run.Jobs[0]
}

// outlive moves past the retention window, which freezes the days so far.
func (o *orchard) outlive() {
	o.t.Helper()
	o.Owner.Put("settings/retention", object{"retention_days": 7}).Want(http.StatusOK)
	o.Advance(10 * day)
	o.run("rollups", jobruns.Succeeded)
	o.run("sweep", jobruns.Succeeded)
	o.want("count(*)", "app_installs", "0")
}

// files is an outside service that serves some files, and 404 for others.
type files struct {
	URL string

	mu        sync.Mutex
	content   map[string]string
	downloads int
}

func serveFiles(t *testing.T) *files {
	f := &files{content: map[string]string{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.downloads++; f.content[r.URL.Path[1:]] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, f.content[r.URL.Path[1:]])
	}))
	t.Cleanup(server.Close)
	f.URL = server.URL
	return f
}

func (f *files) put(name, content string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.content[name] = content
}

func (f *files) count() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.downloads
}

func sample(t *testing.T, name string) string {
	content, err := os.ReadFile(testenv.Sample(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestOfflineNoServiceIsCalled(t *testing.T) {
	o := start(t)
	if s := o.Settings.Outside; s.ECBURL+s.ASAURL+s.DeviceListURL+s.GoogleCertsURL != "" {
		t.Fatalf("got %+v", s)
	}
	for _, name := range []string{"exchange-rates", "device-names"} {
		if job := o.run(name, jobruns.Succeeded); job.Status != jobruns.Skipped {
			t.Errorf("got %+v", job)
		}
	}
	o.install(object{"asa_token": "token"})
	o.run("search-ads", jobruns.Succeeded)
	o.want("asa_status; asa_attempts", "app_installs WHERE asa_status IS NOT NULL", "pending|0")
	o.Advance(day + time.Minute)
	o.run("search-ads", jobruns.Succeeded)
	o.want("asa_status; asa_token", "app_installs WHERE asa_status IS NOT NULL", "expired|")
}
