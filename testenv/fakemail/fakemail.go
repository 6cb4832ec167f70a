// Package fakemail stands in for the service that sends mail.
package fakemail

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"
	"time"
)

// Mailbox stands in for Resend.
type Mailbox struct {
	t        *testing.T
	Settings []string
	mails    chan struct{ To, Text string }
}

// New returns a mailbox, with the settings that send a node's mail to it.
func New(t *testing.T) Mailbox {
	box := Mailbox{t: t, mails: make(chan struct{ To, Text string }, 16)}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var mail struct{ To, Text string }
		_ = json.NewDecoder(r.Body).Decode(&mail)
		box.mails <- mail
	}))
	t.Cleanup(server.Close)
	box.Settings = []string{"RESEND_API_KEY=re_test", "RESEND_URL=" + server.URL, "EMAIL_FROM=tapline@example.com"}
	return box
}

// Link returns the one in the next mail, which must be to an address.
func (m Mailbox) Link(to string) string {
	m.t.Helper()
	select {
	case mail := <-m.mails:
		if mail.To != to {
			m.t.Fatalf("a mail went to %s, and not to %s", mail.To, to)
		}
		return regexp.MustCompile(`http\S+`).FindString(mail.Text)
	case <-time.After(30 * time.Second):
		m.t.Fatal("no mail came")
		return ""
	}
}
