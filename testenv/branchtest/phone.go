// Package branchtest is a phone with Branch's SDK, as Android 5.21.2 and iOS 3.14.0
// write their requests. Every answer is checked for what would crash or stall either.
package branchtest

import (
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"tapline/node/decisions/branchsdk"
	"tapline/testenv/apitest"
)

// Object is part of a body. A nil value takes its key out.
type Object = map[string]any

// Phone has one installation of an app. Its fields can be changed between calls.
type Phone struct {
	Client apitest.Client
	Key    string // branch_key
	// Device is sent with every call, and Installation with each launch, in the keys of a v1 body.
	Device, Installation Object
	Identity             string // as after setIdentity
	// Token is what the last launch was given, and "" before the first.
	Token string

	isIOS bool
}

func newPhone(sdk apitest.Client, device Object) *Phone {
	p := &Phone{Client: sdk.WithKey(""), Key: branchsdk.Key(sdk.Key), Device: device}
	installed := p.Now().Add(-time.Minute).UnixMilli()
	p.Installation = Object{"update": 0, "first_install_time": installed, "latest_install_time": installed}
	maps.Copy(device, Object{
		"anon_id": uuid.NewString(), "app_version": "3.2.0", "language": "de", "country": "DE", "locale": "de_DE",
		"connection_type": "wifi", "local_ip": "192.168.1.23", "environment": "FULL_APP",
	})
	return p
}

// Android returns a Pixel 8 that has just installed the app. It takes a client with an SDK key.
func Android(sdk apitest.Client, deviceID string) *Phone {
	p := newPhone(sdk.With("User-Agent", "Dalvik/2.1.0 (Linux; U; Android 15; Pixel 8 Build/AP4A.250105.002)"), Object{
		"sdk": "android5.21.2", "os": "Android", "os_version": 35, "os_version_android": "15", "build": "AP4A.250105.002",
		"brand": "Google", "model": "Pixel 8", "cpu_type": "aarch64", "hardware_id": deviceID, "is_hardware_id_real": true,
		"screen_width": 1080, "screen_height": 2400, "screen_dpi": 420, "lat_val": 0, "ui_mode": "UI_MODE_TYPE_NORMAL",
	})
	p.Installation["latest_update_time"], p.Installation["previous_update_time"] = p.Installation["latest_install_time"], 0
	return p
}

// IPhone is Android for an iPhone 16 Pro.
func IPhone(sdk apitest.Client, deviceID string) *Phone {
	p := newPhone(sdk.With("User-Agent", "Shop/320 CFNetwork/1568.200.51 Darwin/24.1.0"), Object{
		"sdk": "ios3.14.0", "os": "iOS", "os_version": "18.1", "build": "22B83", "brand": "Apple", "model": "iPhone17,1",
		"cpu_type": "16777228", "ios_vendor_id": deviceID, "hardware_id": deviceID, "hardware_id_type": "vendor_id",
		"screen_width": 1206, "screen_height": 2622, "screen_dpi": 3, "opted_in_status": "not_determined",
		"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148",
	})
	p.isIOS, p.Installation["lastest_update_time"] = true, p.Installation["latest_install_time"]
	return p
}

// Now is by the phone's clock.
func (p *Phone) Now() time.Time {
	if p.Client.Clock == nil {
		return time.Now()
	}
	return p.Client.Clock()
}

// Request is a call that can be sent again.
type Request struct {
	Path string
	Body Object
}

// Request returns a v1 call, such as "/v1/url", with the phone's keys and then those of parts.
func (p *Phone) Request(path string, parts ...Object) Request {
	return p.request(path, append([]Object{p.Device}, parts...))
}

func (p *Phone) request(path string, parts []Object) Request {
	id := uuid.NewString()
	if p.isIOS {
		id = strings.ToUpper(id)
	}
	return Request{path, merged(append([]Object{{
		"branch_key": p.Key, "branch_sdk_request_unique_id": id + p.Now().UTC().Format("-2006010215"),
		"branch_sdk_request_timestamp": p.Now().UnixMilli(), "retryNumber": 0, "metadata": Object{},
	}}, parts...)...)}
}

func merged(parts ...Object) Object {
	whole := Object{}
	for _, part := range parts {
		maps.Copy(whole, part)
	}
	maps.DeleteFunc(whole, func(_ string, value any) bool { return value == nil || value == "" })
	return whole
}

// Retried is the request as the SDK repeats it after a 5xx or a timeout.
func (r Request) Retried() Request {
	return Request{r.Path, merged(r.Body, Object{"retryNumber": r.Body["retryNumber"].(int) + 1})}
}

// Send makes a call, and checks its answer.
func (p *Phone) Send(r Request) apitest.Response {
	p.Client.T.Helper()
	answer := p.Client.Post(branchsdk.Prefix+r.Path, r.Body)
	for _, fault := range Faults(r, answer) {
		p.Client.T.Errorf("%s: %s: %d %s", r.Path, fault, answer.Status, answer.Body)
	}
	return answer
}

// Post sends a new Request.
func (p *Phone) Post(path string, parts ...Object) apitest.Response {
	p.Client.T.Helper()
	return p.Send(p.Request(path, parts...))
}

// LaunchRequest is an install until the phone has its token, and then an open.
func (p *Phone) LaunchRequest(parts ...Object) Request {
	path, own := "/v1/install", Object{"identity": p.Identity}
	if p.Token != "" {
		path, own["randomized_bundle_token"], own["randomized_device_token"] = "/v1/open", p.Token, p.Token
	}
	return p.Request(path, append([]Object{p.Installation, own}, parts...)...)
}

// Session is the answer to a launch.
type Session struct {
	apitest.Response
	// Params is what the app's callback gets.
	Params Object
}

// Launch brings the app to the foreground, which must succeed.
func (p *Phone) Launch(parts ...Object) Session {
	p.Client.T.Helper()
	return p.Start(p.LaunchRequest(parts...))
}

// Start sends a launch that must succeed, and keeps of its answer what the SDK does.
func (p *Phone) Start(launch Request) Session {
	p.Client.T.Helper()
	session := Session{Response: p.Send(launch).Want(http.StatusOK)}
	_ = json.Unmarshal([]byte(session.Field("data")), &session.Params) // Faults has reported any other text
	if p.isIOS || launch.Body["tracking_disabled"] == nil {
		p.Token = session.Field("randomized_bundle_token")
	}
	return session
}

// URL is the keys in which the SDK reports a URL that opened the app.
func (p *Phone) URL(url string) Object {
	switch isWeb := strings.HasPrefix(url, "http"); {
	case !isWeb:
		return Object{"external_intent_uri": url}
	case p.isIOS:
		return Object{"universal_link_url": url}
	}
	return Object{"android_app_link_url": url, "external_intent_uri": url}
}

// Open launches the app by a URL.
func (p *Phone) Open(url string) Session {
	p.Client.T.Helper()
	return p.Launch(p.URL(url))
}

// UserDataRequest is a call that has the device in user_data, as events and the last touch do.
func (p *Phone) UserDataRequest(path string, parts ...Object) Request {
	sdk := p.Device["sdk"].(string)
	name := strings.TrimRight(sdk, "0123456789.")
	user := merged(p.Device, Object{
		"sdk": name, "sdk_version": strings.TrimPrefix(sdk, name), "hardware_id": nil, "ios_vendor_id": nil,
		"hardware_id_type": nil, "randomized_device_token": p.Token, "developer_identity": p.Identity,
	})
	if p.isIOS {
		user["idfv"] = p.Device["ios_vendor_id"]
	} else if user["android_id"] = p.Device["hardware_id"]; p.Identity == "" {
		user["developer_identity"] = "bnc_no_value"
	}
	return p.request(path, append([]Object{{"user_data": user}}, parts...))
}

// EventRequest takes a name in capitals for a standard event's.
func (p *Phone) EventRequest(name string, parts ...Object) Request {
	path := "/v2/event/custom"
	if name == strings.ToUpper(name) {
		path = "/v2/event/standard"
	}
	return p.UserDataRequest(path, append([]Object{{"name": name}}, parts...)...)
}

// Event logs an event, which must succeed.
func (p *Phone) Event(name string, parts ...Object) {
	p.Client.T.Helper()
	p.Send(p.EventRequest(name, parts...)).Want(http.StatusOK)
}

// Purchase logs a PURCHASE, which must succeed.
func (p *Phone) Purchase(revenue float64, currency, transactionID string) {
	p.Client.T.Helper()
	p.Event("PURCHASE", Object{"event_data": Object{"revenue": revenue, "currency": currency, "transaction_id": transactionID}})
}
