package revenue_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/storage/jobruns"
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
	installID         string
	appleURL, playURL string
}

func start(t *testing.T, settings ...string) *orchard {
	t.Parallel()
	o := &orchard{t: t, apple: fakeapple.New(t)}
	o.Node = nodetest.Start(t, append(settings, "APPLE_ROOT_CA="+o.apple.RootFile, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0")...)
	o.Account = o.NewAccountWithApp("orchard", `{"slug":"pears"}`)
	referrer := o.TapAndSettle("/r/orchard/pears").Referrer()
	o.installID = o.install(object{"device_id": "phone", "install_referrer": referrer})
	urls := o.Owner.Put(o.stores(), object{"play_service_account": serviceAccount}).Want(http.StatusOK)
	o.appleURL, o.playURL = urls.Field("apple_url"), urls.Field("play_url")
	return o
}

func (o *orchard) stores() string { return "apps/" + o.AppID + "/store-notifications" }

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

// wantRevenue checks the net revenue of the link, which is to be all of the account's.
func (o *orchard) wantRevenue(want any) {
	o.t.Helper()
	for _, filter := range []string{"", "&link=pears"} {
		o.Owner.Get("analytics?interval=365d&group_by=none&event=revenue"+filter).Want(http.StatusOK).Has("data.0.revenue", want)
	}
}

// outlive moves past the retention window, which freezes the days so far.
func (o *orchard) outlive() {
	o.t.Helper()
	o.Owner.Put("settings/retention", object{"retention_days": 7}).Want(http.StatusOK)
	o.Advance(10 * day)
	o.RunJobTo("rollups", jobruns.Succeeded)
	o.RunJobTo("sweep", jobruns.Succeeded)
	o.WantRows("count(*)", "app_installs", "0")
}
