package destinations

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/google/uuid"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/money"
	"tapline/storage/webhooks"
)

const testPerson = "tapline-test"

var postHog = Service{
	Title: "PostHog", Secret: "Project API key",
	About: "Adds installs, leads and payments to a PostHog project, each with the campaign that earned it.",
	Sends: []Disclosure{
		{"Your id for the customer, and Tapline's id for the install or the tap", []string{"distinct_id", "properties.$anon_distinct_id"}},
		{"What happened and when, and an id for it", []string{"event", "timestamp", "uuid"}},
		{"A payment's amount and currency", []string{"properties.revenue", "properties.currency"}},
		{factsDisclosed, under("properties.", factNames)},
		{"That PostHog must not locate the person", []string{"properties.$geoip_disable"}},
	},
	Data: postHogEvents,
	Test: func(m Message) any {
		return []object{postHogEvent("Tapline Test", m.Delivery.EventID, testPerson, m.Delivery.CreatedAt, object{
			"$process_person_profile": false,
		})}
	},
	Request: func(_ webhooks.Setup, secret string, data storage.JSON) Request {
		return Request{Path: "/batch/", Body: object{"api_key": secret, "batch": raw(data)}}
	},
	Read: func(status int, _ []byte) (string, webhooks.Advice) {
		if succeeded(status) {
			return "", webhooks.Advice{}
		}
		return failure(status, ""), webhooks.Advice{Final: isBadBody(status)}
	},
}

var amplitude = Service{
	Title: "Amplitude", Secret: "API key",
	About: "Adds installs, leads and payments to an Amplitude project, each with the campaign that earned it.",
	Sends: []Disclosure{
		{"Your id for the customer, and Tapline's id for the install or the tap", []string{"user_id", "device_id"}},
		{"What happened and when, and Tapline's id for it", []string{"event_type", "time", "insert_id"}},
		{"A payment's amount, in the account's currency", []string{"revenue", "currency", "revenueType"}},
		{factsDisclosed, under("event_properties.", factNames)},
	},
	Data: amplitudeEvent,
	Test: func(m Message) any {
		return object{"event_type": "Tapline Test", "device_id": testPerson, "insert_id": m.Delivery.EventID}
	},
	// Without the option, Amplitude drops a customer's id of under 5 characters.
	Request: func(_ webhooks.Setup, secret string, data storage.JSON) Request {
		return Request{Path: "/2/httpapi", Body: object{"api_key": secret, "events": []any{raw(data)}, "options": object{"min_id_length": 1}}}
	},
	Read: readAmplitude,
}

var analyticsNames = map[webhooks.Action]string{
	webhooks.Installed: "Tapline Install", webhooks.SignedUp: "Tapline Signup", webhooks.BecameLead: "Tapline Lead",
	webhooks.StartedTrial: "Tapline Trial", webhooks.Purchased: "Tapline Purchase", webhooks.Refunded: "Tapline Refund",
}

const (
	factsDisclosed = "The link, network, campaign and UTM values that earned it, the platform, a lead's event_name and a payment's product"
	factNames      = "link network campaign adgroup creative utm_source utm_medium utm_campaign utm_term utm_content platform lead product"
)

func under(prefix, names string) (paths []string) {
	for name := range strings.FieldsSeq(names) {
		paths = append(paths, prefix+name)
	}
	return paths
}

// creditOf returns the link and the campaign that earned a conversion. Both are empty if nothing did.
func creditOf(c *webhooks.Conversion) (slug storage.Text, ad installs.AdCampaign) {
	switch {
	case c.Tap != nil:
		p := &c.Tap.LinkParams
		return storage.Text(c.Tap.LinkSlug), installs.AdCampaign{
			Network:  cmp.Or(storage.Text(p.Network), clicks.NetworkOfSource(c.Tap.UTMSource)),
			Campaign: cmp.Or(storage.Text(p.Campaign), c.Tap.UTMCampaign),
			Adgroup:  storage.Text(p.Adgroup), Creative: storage.Text(p.Creative), UTM: c.Tap.UTM,
		}
	case c.Campaign != nil:
		return "", *c.Campaign
	}
	return c.Event.MatchedSlug, ad // its tap may be gone
}

func factsOf(c *webhooks.Conversion) object {
	slug, ad := creditOf(c)
	facts := object{
		"link": slug, "network": ad.Network, "campaign": ad.Campaign, "adgroup": ad.Adgroup, "creative": ad.Creative,
		"utm_source": ad.UTMSource, "utm_medium": ad.UTMMedium, "utm_campaign": ad.UTMCampaign, "utm_term": ad.UTMTerm,
		"utm_content": ad.UTMContent, "platform": c.Platform(), "product": c.Event.ProductID,
	}
	if c.Action == webhooks.BecameLead {
		facts["lead"] = c.Event.Name
	}
	return filled(facts)
}

// anonymousID stands for a device, and is none of the device's own ids.
func anonymousID(c *webhooks.Conversion) storage.Text {
	return cmp.Or(c.InstallID(), c.Event.WebClickID)
}

// net is negative for a refund.
func net(c *webhooks.Conversion, value *webhooks.Value) money.Amount {
	if c.Action == webhooks.Refunded {
		return -value.Amount
	}
	return value.Amount
}

// postHogEvents also joins the customer to their install, which was sent before they had a name.
func postHogEvents(m Message) any {
	anonymous, customer, properties := anonymousID(m.Conversion), m.Event.CustomerID, factsOf(m.Conversion)
	if paid := m.Paid(); paid != nil {
		properties["revenue"], properties["currency"] = net(m.Conversion, paid), paid.Currency
	}
	events := []object{postHogEvent(analyticsNames[m.Action], m.ID, cmp.Or(customer, anonymous), m.At, properties)}
	if customer != "" && anonymous != "" {
		events = append(events, postHogEvent("$identify", m.ID, customer, m.At, object{"$anon_distinct_id": anonymous}))
	}
	return events
}

func postHogEvent(name, id string, person storage.Text, at storage.Time, properties object) object {
	properties["$geoip_disable"] = true // or everyone would live at the server's address
	return object{
		"event": name, "distinct_id": person, "timestamp": at, "properties": properties,
		"uuid": uuid.NewSHA1(uuid.NameSpaceURL, []byte(name+":"+id)),
	}
}

func amplitudeEvent(m Message) any {
	event := object{
		"event_type": analyticsNames[m.Action], "time": m.At.UTC().UnixMilli(), "insert_id": m.ID,
		"user_id": m.Event.CustomerID, "device_id": anonymousID(m.Conversion), "event_properties": factsOf(m.Conversion),
	}
	if value := m.Converted(); value != nil && value.Amount != 0 {
		event["revenue"], event["currency"], event["revenueType"] = net(m.Conversion, value), value.Currency, m.Action
	}
	return filled(event)
}

func isBadBody(status int) bool {
	return status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge
}

func readAmplitude(status int, body []byte) (string, webhooks.Advice) {
	if succeeded(status) {
		return "", webhooks.Advice{}
	}
	var answer struct{ Error string }
	_ = json.Unmarshal(body, &answer) // a proxy's page says nothing
	// A bad key is a 400 too, and can be mended.
	advice := webhooks.Advice{Final: isBadBody(status) && !strings.Contains(strings.ToLower(answer.Error), "api key")}
	if status == http.StatusTooManyRequests {
		advice.Wait = throttledPause
	}
	return failure(status, answer.Error), advice
}
