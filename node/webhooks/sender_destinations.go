package webhooks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"tapline/node/decisions/destinations"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

// Enough to parse any answer, and far more than an excerpt, so that no secret is cut in two before it is hidden.
const longestAnswer = 64 << 10

// tell makes an attempt at a destination's delivery, unless its conversion is not to be sent now.
func (s *sender) tell(ctx context.Context, account accounts.Account, r webhooks.Receiver, d webhooks.Delivery) (attempt, error) {
	made := attempt{AccountID: account.ID, WebhookID: r.ID, DeliveryID: d.ID}
	message := destinations.Message{
		To: r.Setup, Delivery: d, Username: account.Username,
		LinkURL: func(slug string) string { return s.hosts.LinkURL(account, slug) },
	}
	if r.IsConversion(d) {
		now := s.replica.Now()
		judgement, err := webhooks.Judge(s.replica.DB.Reader(ctx), r, d, now)
		if made.withheld = !judgement.Ready(now); made.withheld || err != nil {
			return made, err
		}
		message.Conversion = judgement.Conversion
	}
	service := destinations.Services[r.Kind]
	if service.Request == nil { // it is in the file from now on
		return made, nil
	}
	if d.Attempt == 0 {
		data, err := json.Marshal(dataOf(service, message))
		if err != nil {
			return made, err
		}
		d.Data = storage.JSON(data)
		made.sent = webhooks.NewSent(r, d.Data, message.Conversion)
	}
	made.Outcome, made.advice = s.call(ctx, r, d.Data)
	return made, ctx.Err()
}

func dataOf(service *destinations.Service, m destinations.Message) any {
	switch {
	case m.Conversion != nil:
		return service.Data(m)
	case m.Delivery.Event == webhooks.Test:
		return service.Test(m)
	}
	return destinations.SlackNews(m.Delivery) // no other kind takes other events
}

// call hides the secret in all that it returns, since a service may quote it.
func (s *sender) call(ctx context.Context, r webhooks.Receiver, data storage.JSON) (webhooks.Outcome, webhooks.Advice) {
	secret, err := s.box.Open(r.SealedSecret)
	if err != nil {
		return webhooks.Outcome{Error: "the secret can no longer be decrypted: enter it again"}, webhooks.Advice{}
	}
	service, hide := destinations.Services[r.Kind], hider(secret)
	response, err := s.postTo(ctx, r, service.Request(r.Setup, secret, data))
	if err != nil {
		return webhooks.Outcome{Error: excerpt(hide(failureText(err)))}, webhooks.Advice{}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, longestAnswer)) // one that is cut short reads as a failure
	failure, advice := service.Read(response.StatusCode, body)
	if seconds, err := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32); err == nil {
		advice.Wait = max(advice.Wait, time.Duration(seconds)*time.Second)
	}
	return webhooks.Outcome{
		HTTPStatus: &response.StatusCode, ResponseExcerpt: excerpt(hide(string(body))), Error: excerpt(hide(failure)),
	}, advice
}

// hider knows a secret as JSON and URLs spell it, and the part of Slack's URL that is its key.
func hider(secret string) func(string) string {
	forms := []string{secret, strings.ReplaceAll(secret, "/", `\/`), url.QueryEscape(secret)}
	if strings.HasPrefix(secret, destinations.SlackOrigin) {
		forms = append(forms, path.Base(secret))
	}
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, "[redacted]")
	}
	return strings.NewReplacer(pairs...).Replace
}

func (s *sender) postTo(ctx context.Context, r webhooks.Receiver, asked destinations.Request) (*http.Response, error) {
	// The operator chose a service's address, so only one that an account gave needs the guard.
	base, client := string(r.URL), s.client
	if base == "" {
		var setting string
		if base, setting = s.serviceURL(r.Setup); base == "" {
			return nil, fmt.Errorf("OFFLINE is set, and %s is not", setting)
		}
		client = s.serviceClient
	}
	body, err := json.Marshal(asked.Body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(base, "/")+asked.Path, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the address is not valid")
	}
	request.Header = jsonHeader()
	maps.Copy(request.Header, asked.Header)
	return client.Do(request)
}

func (s *sender) serviceURL(to webhooks.Setup) (base, setting string) {
	inRegion := func(us, eu string) string {
		if to.Region == "eu" {
			return eu
		}
		return us
	}
	switch urls := &s.settings; to.Kind {
	case webhooks.Meta:
		return urls.MetaURL, "META_URL"
	case webhooks.TikTok:
		return urls.TikTokURL, "TIKTOK_URL"
	case webhooks.PostHog:
		return inRegion(urls.PostHogURL, urls.PostHogEUURL), "POSTHOG_URL"
	case webhooks.Amplitude:
		return inRegion(urls.AmplitudeURL, urls.AmplitudeEUURL), "AMPLITUDE_URL"
	default:
		return urls.SlackURL, "SLACK_URL"
	}
}
