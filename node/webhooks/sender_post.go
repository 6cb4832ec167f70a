package webhooks

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/webhooks"
)

const excerptLength = 500 // characters

type envelope struct {
	EventID   string         `json:"event_id"`
	Event     webhooks.Event `json:"event"`
	CreatedAt storage.Time   `json:"created_at"`
	Attempt   int            `json:"attempt"`
	Data      storage.JSON   `json:"data"`
}

// newClient uses no proxy and follows no redirect.
func newClient(timeout time.Duration, allowPrivate bool) *http.Client {
	dialer := &net.Dialer{Timeout: timeout}
	if !allowPrivate {
		dialer.Control = web.PublicDialer().Control
	}
	return &http.Client{
		Timeout:       timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: dialer.DialContext, TLSHandshakeTimeout: timeout, MaxResponseHeaderBytes: 64 << 10,
			// Shorter than servers keep theirs, or an attempt could fail on a closing connection.
			IdleConnTimeout: time.Second, MaxIdleConnsPerHost: inFlightPerWebhook,
		},
	}
}

// signed returns the body of a delivery's next attempt, and its signature.
func signed(d webhooks.Delivery, secret string) (body []byte, signature string, err error) {
	body, err = json.Marshal(envelope{d.EventID, d.Event, d.CreatedAt, d.Attempt + 1, d.Data})
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return body, "sha256=" + hex.EncodeToString(mac.Sum(nil)), err
}

func (s *sender) post(ctx context.Context, hook webhooks.Webhook, d webhooks.Delivery) webhooks.Outcome {
	response, err := s.request(ctx, hook, d)
	if err != nil {
		return webhooks.Outcome{Error: excerpt(failureText(err))}
	}
	defer response.Body.Close()
	start, _ := io.ReadAll(io.LimitReader(response.Body, excerptLength*utf8.UTFMax)) // the status has decided
	outcome := webhooks.Outcome{HTTPStatus: &response.StatusCode, ResponseExcerpt: excerpt(string(start))}
	if response.StatusCode/100 != 2 {
		outcome.Error = storage.Text(fmt.Sprintf("HTTP %d", response.StatusCode))
	}
	return outcome
}

func (s *sender) request(ctx context.Context, hook webhooks.Webhook, d webhooks.Delivery) (*http.Response, error) {
	secret, err := s.box.Open(hook.SealedSecret)
	if err != nil {
		return nil, errors.New("the secret can no longer be decrypted: rotate it")
	}
	body, signature, err := signed(d, secret)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, string(hook.URL), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = jsonHeader()
	spelling.Event.Write(request.Header.Set, string(d.Event))
	spelling.EventID.Write(request.Header.Set, d.EventID)
	spelling.Timestamp.Write(request.Header.Set, strconv.FormatInt(s.replica.Clock().Unix(), 10))
	spelling.Signature.Write(request.Header.Set, signature)
	return s.client.Do(request)
}

func jsonHeader() http.Header {
	return http.Header{"Content-Type": {"application/json"}, "User-Agent": {"Tapline-Webhooks"}}
}

// failureText leaves out the URL, which can hold a secret, and what a private name resolved to.
func failureText(err error) string {
	failed, wrapped := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(err, web.ErrPrivate):
		err = web.ErrPrivate
	case wrapped && failed.Timeout():
		return "no answer in time"
	case wrapped:
		err = failed.Err
	}
	return err.Error()
}

func excerpt(text string) storage.Text {
	return storage.Text(storage.Cut(strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), ""), excerptLength))
}
