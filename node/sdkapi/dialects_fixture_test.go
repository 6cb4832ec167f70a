package sdkapi_test

import (
	"maps"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"tapline/testenv/apitest"
	"tapline/testenv/branchtest"
	"tapline/testenv/sdktest"
)

// phone is an app with one of the SDKs in it. A launch and an open return the screen to show.
type phone interface {
	firstLaunch(arrival) (deepLink string)
	open(url string) (deepLink string)
	signIn(customerID string)
	track(name string)
	buy(revenue float64, transactionID string)
}

// arrival is what a first launch finds on the phone.
type arrival struct {
	referrer, pasted string
	isUpdate         bool
}

var dialects = map[string]func(w *sdktest.World, sdk apitest.Client, device object) phone{
	"tapline": func(w *sdktest.World, sdk apitest.Client, device object) phone {
		sdk = sdk.With("X-Tapline-Sdk", "tapline-expo/1.0.0")
		return &restPhone{w: w, sdk: sdk, device: device}
	},
	"dectog": func(w *sdktest.World, sdk apitest.Client, device object) phone {
		sdk = sdk.With("X-Dectog-Sdk", "flutter_dectog/1.0.0")
		return &flutterPhone{restPhone{w: w, sdk: sdk, device: device}, "dtg_", "dec_"}
	},
	"adto": func(w *sdktest.World, sdk apitest.Client, device object) phone {
		sdk = sdk.WithKey(sdktest.AdTo(w.Node, w.Account).Key).SigningAsAdTo().With("X-Adto-Sdk", "flutter_adto/1.2.0")
		return &flutterPhone{restPhone{w: w, sdk: sdk, device: device}, "adto_", "adto_"}
	},
	"branch": func(_ *sdktest.World, sdk apitest.Client, device object) phone {
		if device["os"] == "ios" {
			return branchPhone{branchtest.IPhone(sdk, device["device_id"].(string))}
		}
		return branchPhone{branchtest.Android(sdk, device["device_id"].(string))}
	},
}

// restPhone follows docs/protocol.md.
type restPhone struct {
	w                   *sdktest.World
	sdk                 apitest.Client
	device, lastOpen    object
	installID, customer string
}

func (p *restPhone) post(path string, body object) apitest.Response {
	maps.Copy(body, p.device)
	body["app_version"], body["install_id"] = "3.2.0", p.installID
	return p.sdk.Post(path, body).Want(200)
}

func (p *restPhone) firstLaunch(a arrival) string {
	p.post("device-ping", object{})
	body := object{"install_referrer": a.referrer, "clipboard_url": a.pasted, "install_state": "fresh"}
	if a.isUpdate {
		body["install_state"] = "update"
	}
	var verdict struct {
		InstallID string `json:"install_id"`
		Routing   struct {
			DeepLink string `json:"deep_link"`
		} `json:"routing"`
	}
	p.post("app-installs", body).Decode(&verdict)
	p.installID = verdict.InstallID
	return verdict.Routing.DeepLink
}

func (p *restPhone) open(url string) string {
	opened := p.post("open", object{"url": url, "client_open_id": uuid.NewString()})
	p.lastOpen = object{"open_slug": opened.Field("slug"), "open_at": p.w.Now(), "open_click_id": opened.Field("click_id")}
	return opened.Field("deep_link")
}

func (p *restPhone) send(event object) {
	maps.Copy(event, p.lastOpen)
	event["customer_id"], event["client_event_id"], event["client_timestamp"] = p.customer, uuid.NewString(), p.w.Now()
	p.post("events", object{"events": []object{event}}).Has("accepted", 1)
}

func (p *restPhone) signIn(customerID string) {
	p.customer = customerID
	p.send(object{"type": "identify"})
}

func (p *restPhone) track(name string) { p.send(object{"type": "custom", "event_name": name}) }

func (p *restPhone) buy(revenue float64, transactionID string) {
	p.send(object{"type": "conversion", "event_name": "PURCHASE", "revenue": revenue, "currency": "EUR", "transaction_id": transactionID})
}

// flutterPhone reads a URL by itself, by the prefixes that it knows, and makes three calls for it.
type flutterPhone struct {
	restPhone
	tags, params string
}

func (p *flutterPhone) open(text string) string {
	opened, err := url.Parse(text)
	p.w.Must(err)
	query, slug := opened.Query(), strings.TrimPrefix(opened.Path, "/")
	if _, tagged, has := strings.Cut(query.Get(p.tags+"l"), "/"); has {
		slug = tagged
	}
	clickID, params := query.Get(p.tags+"click"), object{}
	click := object{"slug": slug, "click_id": clickID, "platform": p.device["os"], "is_mobile_app": true, "link_params": params}
	for key := range query {
		if strings.HasPrefix(key, p.params) {
			params[key] = query.Get(key)
		} else if strings.HasPrefix(key, "utm_") {
			click[key] = query.Get(key)
		}
	}
	p.post("clicks", click)
	p.post("app-opens", object{"slug": slug, "click_id": clickID})
	p.lastOpen = object{"open_slug": slug, "open_at": p.w.Now(), "open_click_id": clickID}
	return p.sdk.Get("resolve/" + p.w.Username + "/" + slug).Want(200).Field(p.device["os"].(string) + "_deep_link_path")
}

type branchPhone struct{ *branchtest.Phone }

func screenOf(session branchtest.Session) string {
	path, _ := session.Params["$deeplink_path"].(string)
	return path
}

func (p branchPhone) firstLaunch(a arrival) string {
	if a.isUpdate {
		installed := p.Now().AddDate(-1, 0, 0).UnixMilli()
		maps.Copy(p.Installation, object{"update": 2, "first_install_time": installed, "latest_install_time": installed})
	}
	return screenOf(p.Launch(object{"install_referrer_extras": a.referrer, "local_url": a.pasted}))
}

func (p branchPhone) open(url string) string   { return screenOf(p.Open(url)) }
func (p branchPhone) signIn(customerID string) { p.Identity = customerID }
func (p branchPhone) track(name string)        { p.Event(name) }

func (p branchPhone) buy(revenue float64, transactionID string) {
	p.Purchase(revenue, "EUR", transactionID)
}
