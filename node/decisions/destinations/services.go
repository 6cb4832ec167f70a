// Package destinations knows each outside service's wire format: what it is sent, and what its answers mean.
package destinations

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"tapline/storage"
	"tapline/storage/webhooks"
)

// Service is one kind of destination.
type Service struct {
	Title  string
	About  string
	Secret string       // what its secret is called
	Sends  []Disclosure // all that leaves; a test holds it against the bodies

	// Data is what a conversion's delivery says and keeps. It has no secret.
	Data func(Message) any
	// Test is the data of a delivery that counts as no conversion.
	Test func(Message) any
	// Request carries some data. It is nil for a service that fetches a file.
	Request func(to webhooks.Setup, secret string, data storage.JSON) Request
	// Read returns why an answer is a failure, or "".
	Read func(status int, body []byte) (string, webhooks.Advice)
}

// Services has every kind.
var Services = map[webhooks.Kind]*Service{
	webhooks.Meta: &meta, webhooks.TikTok: &tikTok, webhooks.GoogleAds: &googleAds,
	webhooks.PostHog: &postHog, webhooks.Amplitude: &amplitude, webhooks.Slack: &slack,
}

// Disclosure is one thing that a service is told.
type Disclosure struct {
	What   string   `json:"what" jsonschema:"What leaves, in a sentence."`
	Fields []string `json:"fields" jsonschema:"The service's own names for it."`
}

// Message is what a delivery's data is made from. A test has no Conversion.
type Message struct {
	*webhooks.Conversion
	To       webhooks.Setup
	Delivery webhooks.Delivery
	Username string
	LinkURL  func(slug string) string
}

// Request is a POST of JSON, to a path under the service's URL.
type Request struct {
	Path   string
	Header http.Header
	Body   any
}

// Amplitude asks for this long, and the others do not say.
const throttledPause = 30 * time.Second

type object = map[string]any

// filled drops the values that are not known, which services take worse than a missing key.
func filled(o object) object {
	for key, value := range o {
		if value == "" || value == storage.Text("") {
			delete(o, key)
		}
	}
	return o
}

func raw(data storage.JSON) json.RawMessage { return json.RawMessage(data) }

func succeeded(status int) bool { return status/100 == 2 }

// failure words an answer, with the service's own message if it gave one.
func failure(status int, message string) string {
	if message == "" {
		return fmt.Sprintf("HTTP %d", status)
	}
	return fmt.Sprintf("HTTP %d: %s", status, message)
}
