package destinations

import (
	"encoding/json"
	"fmt"
	"net/http"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/webhooks"
)

var tikTok = Service{
	Title: "TikTok", Secret: "Access token",
	About: "Tells TikTok's Events API what came of each tap that had a ttclid.",
	Sends: []Disclosure{
		{"The tap's ttclid", []string{"user.ttclid"}},
		{"The tap's IP address and User-Agent", []string{"user.ip", "user.user_agent"}},
		{"What happened and when, and Tapline's id for it", []string{"event", "event_time", "event_id"}},
		{"A payment's amount, in the account's currency", []string{"properties.value", "properties.currency"}},
		{"The address of the link that was tapped", []string{"page.url"}},
	},
	Data: tikTokEvent,
	Test: func(m Message) any {
		return object{
			"event": testEvent, "event_time": m.Delivery.CreatedAt.UTC().Unix(), "event_id": m.Delivery.EventID,
			"user": object{"external_id": nobody}, "page": object{"url": m.LinkURL("test")},
		}
	},
	Request: func(to webhooks.Setup, secret string, data storage.JSON) Request {
		return Request{
			Path: "/event/track/", Header: http.Header{"Access-Token": {secret}},
			Body: object{"event_source": "web", "event_source_id": to.PixelID, "data": []any{raw(data)}},
		}
	},
	Read: readTikTok,
}

var tikTokNames = map[webhooks.Action]string{
	webhooks.Installed: "Download", webhooks.SignedUp: "CompleteRegistration", webhooks.BecameLead: "SubmitForm",
	webhooks.StartedTrial: "StartTrial", webhooks.Purchased: "Purchase",
}

func tikTokEvent(m Message) any {
	tap := m.AdTap(webhooks.TikTok)
	event := object{
		"event": tikTokNames[m.Action], "event_time": m.At.UTC().Unix(), "event_id": m.ID,
		"user": filled(object{"ttclid": tap.AdClick(clicks.TTCLID), "ip": tap.IPRaw, "user_agent": tap.UserAgent}),
		"page": object{"url": m.LinkURL(tap.LinkSlug)},
	}
	if value := m.Converted(); value != nil {
		event["properties"] = object{"value": value.Amount, "currency": value.Currency}
	}
	return event
}

const tikTokBadBody, tikTokThrottled = 40002, 40100

// readTikTok goes by the code, since a failure can come with any status.
func readTikTok(status int, body []byte) (string, webhooks.Advice) {
	var answer struct {
		Code    *int
		Message string
	}
	if json.Unmarshal(body, &answer) != nil || answer.Code == nil {
		return failure(status, "the answer has no code"), webhooks.Advice{}
	} else if succeeded(status) && *answer.Code == 0 {
		return "", webhooks.Advice{}
	}
	advice := webhooks.Advice{Final: *answer.Code == tikTokBadBody}
	if *answer.Code == tikTokThrottled {
		advice.Wait = throttledPause
	}
	return failure(status, fmt.Sprintf("code %d, %s", *answer.Code, answer.Message)), advice
}
