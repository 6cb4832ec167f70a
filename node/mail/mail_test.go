package mail_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"strings"
	"testing"

	"tapline/node/mail"
	"tapline/node/settings"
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

// smtpServer takes one mail, and answers its recipient as told.
func smtpServer(t *testing.T, toRecipient string) (url string, received <-chan string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	mails := make(chan string, 1)
	go func() {
		socket, err := listener.Accept()
		if err != nil {
			return
		}
		defer socket.Close()
		for conn, reply := textproto.NewConn(socket), "220 ready"; conn.PrintfLine("%s", reply) == nil; {
			line, err := conn.ReadLine()
			switch verb, _, _ := strings.Cut(line, " "); {
			case err != nil:
				return
			case verb == "DATA" && conn.PrintfLine("354 go on") == nil:
				data, _ := conn.ReadDotBytes()
				mails <- string(data)
				reply = "250 taken"
			default:
				if reply = map[string]string{"RCPT": toRecipient, "QUIT": "221 bye"}[verb]; reply == "" {
					reply = "250 ok"
				}
			}
		}
	}()
	return fmt.Sprintf("smtp://%s", listener.Addr()), mails
}

func TestSMTPDelivers(t *testing.T) {
	url, received := smtpServer(t, "250 ok")
	if err := mailer(settings.Dashboard{SMTPURL: url}).Send(t.Context(), message); err != nil {
		t.Fatal(err)
	}
	got := <-received
	for _, part := range []string{"Subject: Greetings", "<person@example.com>", "<tapline@example.com>", "One line."} {
		if !strings.Contains(got, part) {
			t.Errorf("the mail lacks %q:\n%s", part, got)
		}
	}
}

func TestARefusalNamesNoRecipient(t *testing.T) {
	url, _ := smtpServer(t, "550 person@example.com is unknown")
	if err := mailer(settings.Dashboard{SMTPURL: url}).Send(t.Context(), message); err == nil || strings.Contains(err.Error(), "person@") {
		t.Errorf("got %v", err)
	}
}
