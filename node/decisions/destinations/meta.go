package destinations

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/webhooks"
)

var meta = Service{
	Title: "Meta", Secret: "Access token",
	About: "Tells Meta's Conversions API what came of each tap that had an fbclid.",
	Sends: []Disclosure{
		{"The tap's fbclid, and when it was tapped", []string{"user_data.fbc"}},
		{"The tap's IP address and User-Agent", []string{"user_data.client_ip_address", "user_data.client_user_agent"}},
		{"What happened, when, whether in an app or on a website, and Tapline's id for it", []string{
			"event_name", "event_time", "action_source", "event_id",
		}},
		{"A payment's amount and currency", []string{"custom_data.value", "custom_data.currency"}},
		{"From an app: its package and version, the system and its version, and whether tracking is allowed", []string{
			"app_data.extinfo", "app_data.advertiser_tracking_enabled", "app_data.application_tracking_enabled",
		}},
		{"From a website: the address of the link that was tapped", []string{"event_source_url"}},
	},
	Data: metaEvent,
	Test: func(m Message) any {
		return object{
			"event_name": testEvent, "event_time": m.Delivery.CreatedAt.UTC().Unix(), "event_id": m.Delivery.EventID,
			"action_source": "other", "user_data": object{"external_id": nobody},
		}
	},
	// One event at a time, since one that is refused would fail all that came with it.
	Request: func(to webhooks.Setup, secret string, data storage.JSON) Request {
		return Request{Path: "/" + string(to.PixelID) + "/events", Body: object{"access_token": secret, "data": []any{raw(data)}}}
	},
	Read: readMeta,
}

// A test is a custom event of a person who does not exist, since ad networks count even the events that are marked as tests.
const testEvent = "TaplineTest"

var nobody = fmt.Sprintf("%x", sha256.Sum256([]byte(testEvent)))

var metaNames = map[webhooks.Action]string{
	webhooks.Installed: "AppInstall", webhooks.SignedUp: "CompleteRegistration", webhooks.BecameLead: "Lead",
	webhooks.StartedTrial: "StartTrial", webhooks.Purchased: "Purchase",
}

func metaEvent(m Message) any {
	tap := m.AdTap(webhooks.Meta)
	event := object{
		"event_name": metaNames[m.Action], "event_time": m.At.UTC().Unix(), "event_id": m.ID, "action_source": "other",
		"user_data": filled(object{
			"fbc":               fmt.Sprintf("fb.1.%d.%s", tap.ClickedAt.UTC().UnixMilli(), tap.AdClick(clicks.FBCLID)),
			"client_ip_address": tap.IPRaw, "client_user_agent": tap.UserAgent,
		}),
	}
	if paid := m.Paid(); paid != nil {
		event["custom_data"] = object{"value": paid.Amount, "currency": paid.Currency}
	}
	app := metaApp(m.Conversion)
	switch onWebsite := m.To.AsWebsite || m.Event.Source == activity.FromWeb; {
	case onWebsite && tap.UserAgent != "":
		event["action_source"], event["event_source_url"] = "website", m.LinkURL(tap.LinkSlug)
	case !onWebsite && app != nil:
		if event["action_source"], event["app_data"] = "app", app; m.Action == webhooks.Installed {
			event["event_name"] = "MobileAppInstall"
		}
	}
	return event
}

// metaApp returns nil without what Meta demands of an app's event.
func metaApp(c *webhooks.Conversion) object {
	format := map[storage.Text]storage.Text{clicks.Android: "a2", clicks.IOS: "i2"}[c.Platform()]
	if c.Install == nil || format == "" || c.Install.OSVersion == "" {
		return nil
	}
	// Every place must be there. The rest describe the device, and stay empty.
	extinfo := [16]string{
		string(format), string(c.Install.PackageName), string(c.Install.AppBuildNumber), string(c.Install.AppVersion),
		string(c.Install.OSVersion),
	}
	tracking := 0
	if c.MayTrack() {
		tracking = 1
	}
	return object{"extinfo": extinfo, "advertiser_tracking_enabled": tracking, "application_tracking_enabled": 1}
}

const (
	metaBadParameter = 100
	metaNoAccess     = 33 // its subcode for a dataset that the token cannot see
)

var metaThrottles = []int{4, 17, 32, 613, 80004}

// readMeta gives up only on a bad parameter. A bad token or dataset can be mended, and then what waits is sent.
func readMeta(status int, body []byte) (string, webhooks.Advice) {
	var answer struct {
		Received int `json:"events_received"`
		Error    struct {
			Message     string
			UserMessage string `json:"error_user_msg"`
			Code        int
			Subcode     int  `json:"error_subcode"`
			IsTransient bool `json:"is_transient"`
		}
	}
	_ = json.Unmarshal(body, &answer) // a proxy's page says nothing
	e := &answer.Error
	if succeeded(status) && answer.Received > 0 {
		return "", webhooks.Advice{}
	}
	advice := webhooks.Advice{
		Final: status == http.StatusBadRequest && e.Code == metaBadParameter && e.Subcode != metaNoAccess && !e.IsTransient,
	}
	if slices.Contains(metaThrottles, e.Code) {
		advice.Wait = throttledPause
	}
	if e.UserMessage != "" {
		e.Message += ": " + e.UserMessage
	}
	return failure(status, e.Message), advice
}
