package branch_test

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// sharingApp is an account whose app shares links, and whose links may lead to shop.example.
type sharingApp struct {
	*nodetest.Node
	nodetest.Account
	t          *testing.T
	key, keyID string // in Branch's form, and its id
}

func startSharing(t *testing.T, settings ...string) *sharingApp {
	t.Helper()
	t.Parallel()
	n := nodetest.Start(t, append(settings, "RATE_LIMIT_DEVICE=0")...)
	n.NextMinute()
	a := &sharingApp{Node: n, Account: n.NewAccountWithApp("orchard"), t: t}
	a.Owner.Put("account", `{"allowed_redirect_hosts":["shop.example"]}`).Want(http.StatusOK)
	return a.withKey(`"links_create":true`)
}

func (a sharingApp) withKey(grants string) *sharingApp {
	made := a.Owner.Post("sdk-keys", `{"name":"Phones",`+grants+`}`).Want(http.StatusCreated)
	a.key, a.keyID = "key_live_"+strings.TrimPrefix(made.Field("key"), "dtg_pub_"), made.Field("id")
	return &a
}

// call posts the keys of a JSON object, given without its braces.
func (a *sharingApp) call(path, keys string) apitest.Response {
	return a.callAs(a.Visitor(), path, keys)
}

func (a *sharingApp) callAs(c apitest.Client, path, keys string) apitest.Response {
	return c.Plain().Post("/branch/v1/"+path, `{"branch_key":"`+a.key+`",`+keys+`}`)
}

func (a *sharingApp) create(keys string) (link string) {
	a.t.Helper()
	return a.call("url", keys).Want(http.StatusOK).Field("url")
}

func (a *sharingApp) refused(keys string, status int) apitest.Response {
	a.t.Helper()
	return a.call("url", keys).Want(status).Has("error.code", status)
}

func (a *sharingApp) stored(link string) apitest.Response {
	return a.Owner.Get("links/" + slugIn(link)).Want(http.StatusOK)
}

func slugIn(link string) string { return link[strings.LastIndexByte(link, '/')+1:] }

// browse asks this node for a link, whatever its host.
func (a *sharingApp) browse(agent, link string) apitest.Response {
	_, rest, _ := strings.Cut(link, "://")
	host, path, _ := strings.Cut(rest, "/")
	return a.Visitor().With("Host", host).With("User-Agent", agent).Get("/" + path)
}

const (
	sharingPixel  = `"os":"Android","sdk":"android5.21.2","hardware_id":"5f0c2a9e7b1d3c44","os_version_android":"15"`
	sharingIPhone = `"os":"iOS","sdk":"ios3.14.0","ios_vendor_id":"7C1B2D3E-0000-4000-8000-00000000000A"`
)

// linkData is a session's data.
type linkData struct {
	t    *testing.T
	keys map[string]any
}

func (a *sharingApp) session(path, device, key, value string) linkData {
	a.t.Helper()
	quoted, _ := json.Marshal(value)
	answer := a.call(path, device+`,"`+key+`":`+string(quoted)).Want(http.StatusOK)
	return linkData{a.t, exactly(a.t, answer.Field("data"))}
}

func (a *sharingApp) openOnPixel(link string) linkData {
	a.t.Helper()
	return a.session("open", sharingPixel, "android_app_link_url", link)
}

func (a *sharingApp) openOnIPhone(link string) linkData {
	a.t.Helper()
	return a.session("open", sharingIPhone, "universal_link_url", link)
}

func (a *sharingApp) installAfter(tap apitest.Response) linkData {
	a.t.Helper()
	return a.session("install", sharingPixel+`,"update":0`, "install_referrer_extras", tap.Referrer())
}

func exactly(t *testing.T, text string) (keys map[string]any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&keys); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return keys
}

func (d linkData) has(object string) linkData {
	d.t.Helper()
	for key, want := range exactly(d.t, object) {
		if got, there := d.keys[key]; !there || !reflect.DeepEqual(got, want) {
			d.t.Errorf("%s is %v, want %v in %v", key, got, want, d.keys)
		}
	}
	return d
}

func (d linkData) lacks(keys ...string) linkData {
	d.t.Helper()
	for _, key := range keys {
		if got, there := d.keys[key]; there {
			d.t.Errorf("%s is %v, want none", key, got)
		}
	}
	return d
}
