package destinations

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"tapline/storage"
	"tapline/storage/webhooks"
)

// SlackOrigin begins every incoming webhook's URL.
const SlackOrigin = "https://hooks.slack.com"

var slack = Service{
	Title: "Slack", Secret: "Incoming webhook URL",
	About: "Posts alerts to a channel, and a line for each other event that you choose.",
	Sends: []Disclosure{{
		"A line of text that names no person: what happened, its link or campaign, the platform, a lead's event_name, " +
			"a payment's amount and product, or an alert's message",
		[]string{"text", "mrkdwn"},
	}},
	Data: func(m Message) any { return slackMessage(m.Username + ": " + oneLine(conversionLine(m.Conversion))) },
	Test: func(m Message) any { return slackMessage(m.Username + ": This is a test from Tapline.") },
	Request: func(_ webhooks.Setup, secret string, data storage.JSON) Request {
		return Request{Path: strings.TrimPrefix(secret, SlackOrigin), Body: raw(data)}
	},
	Read: readSlack,
}

const longestSlackText = 3000 // characters

// These three are all that can make a mention or hide a link's address.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func slackMessage(text string) any {
	return object{"text": slackEscaper.Replace(storage.Cut(text, longestSlackText)), "mrkdwn": false}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var slackNames = map[webhooks.Action]string{
	webhooks.Installed: "An install", webhooks.SignedUp: "A signup", webhooks.BecameLead: "A lead",
	webhooks.StartedTrial: "A trial", webhooks.Purchased: "A purchase", webhooks.Refunded: "A refund",
}

func conversionLine(c *webhooks.Conversion) string {
	line := slackNames[c.Action]
	add := func(format string, value any) {
		if value != nil && value != storage.Text("") {
			line += fmt.Sprintf(format, value)
		}
	}
	if paid := c.Paid(); paid != nil && paid.Amount != 0 {
		line += fmt.Sprintf(" of %s %s", paid.Amount, paid.Currency)
	}
	facts := factsOf(c)
	add(" (%s)", cmp.Or(facts["product"], facts["lead"]))
	add(" on %s", map[storage.Text]storage.Text{"ios": "iOS", "android": "Android"}[c.Platform()])
	if facts["link"] != nil {
		add(", from the link %s", facts["link"])
	} else {
		add(", from %s", facts["network"])
	}
	add(", campaign %s", facts["campaign"])
	return line + "."
}

var slackLines = map[webhooks.Event]string{
	webhooks.AppOpened: "A link opened the app", webhooks.ReferralConverted: "A referral counted",
	webhooks.LinkCreated: "A link was created", webhooks.LinkUpdated: "A link was changed", webhooks.LinkDeleted: "A link was deleted",
}

// SlackNews is the message for a webhook's payload: its own text, if it has one.
func SlackNews(d webhooks.Delivery) any {
	type link struct{ Slug string }
	var news struct {
		Username, Text string
		Link, Open     link
		Referral       struct{ Link link }
	}
	_ = json.Unmarshal([]byte(d.Data), &news) // what does not fit is left out of the line
	if news.Text != "" {
		return slackMessage(news.Text)
	}
	line := news.Username + ": " + cmp.Or(slackLines[d.Event], string(d.Event))
	if slug := cmp.Or(news.Link.Slug, news.Open.Slug, news.Referral.Link.Slug); slug != "" {
		line += " (" + slug + ")"
	}
	return slackMessage(oneLine(line) + ".")
}

// Slack answers in plain text. Its 403, 404 and 410 say that the URL or its channel is gone for good.
func readSlack(status int, body []byte) (string, webhooks.Advice) {
	if succeeded(status) {
		return "", webhooks.Advice{}
	}
	word := strings.TrimSpace(string(body))
	if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz_") != "" { // a proxy's page
		return failure(status, ""), webhooks.Advice{}
	}
	gone := status == http.StatusForbidden || status == http.StatusNotFound || status == http.StatusGone
	return failure(status, word), webhooks.Advice{Final: status == http.StatusBadRequest, Closed: gone}
}
