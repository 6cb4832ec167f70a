package mail_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"tapline/node/frame/mail"
	"tapline/node/settings"
	"tapline/testenv"
)

var message = mail.Message{To: "person@example.com", Subject: "Greetings", Text: "One line."}

func mailer(s settings.Dashboard) *mail.Mailer {
	s.EmailFrom = "Tapline <tapline@example.com>"
	return mail.New(s, slog.New(slog.DiscardHandler))
}

func TestWithNoServiceNothingIsSent(t *testing.T) {
	if err := mailer(settings.Dashboard{}).Send(t.Context(), message); !errors.Is(err, mail.ErrNotSetUp) {
		t.Errorf("got %v", err)
	}
}

func TestAQueuedMailIsTriedAgainUnderTheSameKey(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	keys := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var got struct{ From, To, Subject, Text string }
		if err := json.NewDecoder(r.Body).Decode(&got); err != nil || got.To != message.To || got.Text != message.Text || got.From == "" ||
			r.Header.Get("Authorization") != "Bearer re_key" || r.UserAgent() == "" {
			t.Errorf("got %+v with %v: %v", got, r.Header, err)
		}
		keys <- r.Header.Get("Idempotency-Key")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer server.Close()
	m := mailer(settings.Dashboard{ResendAPIKey: "re_key", ResendURL: server.URL})
	go m.Run(t.Context())
	m.Queue(message)
	if first, second := <-keys, <-keys; first == "" || first != second {
		t.Errorf("the keys are %q and %q", first, second)
	}
}
