package imports

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"tapline/jobs/fetch"
	"tapline/node/frame/admin"
	"tapline/node/frame/api/signing"
	"tapline/node/frame/refusal"
	"tapline/storage"
)

const (
	attempts    = 6
	longestWait = time.Minute
)

var callLimits = fetch.Limits{Timeout: 2 * time.Minute, MaxBytes: 64 << 20}

// client reads a DecTog's API, and changes nothing there.
type client struct {
	url, key string
	clock    func() time.Time
}

func isMissing(err error) bool {
	refused, ok := errors.AsType[*refusal.Error](err)
	return ok && refused.Status == http.StatusNotFound
}

// get waits out a rate limit or a short outage.
func (c client) get(ctx context.Context, path string, query url.Values, into any) error {
	for attempt := range attempts {
		retryAfter, err := c.try(ctx, path+"?"+query.Encode(), into)
		if err == nil {
			return nil
		}
		refused, answered := errors.AsType[*refusal.Error](err)
		final := answered && refused.Status != http.StatusTooManyRequests &&
			refused.Status < http.StatusInternalServerError
		if final || attempt == attempts-1 || ctx.Err() != nil {
			return fmt.Errorf("GET %s/api/v1/%s: %w", c.url, path, err)
		}
		wait := min(cmp.Or(retryAfter, time.Second<<attempt), longestWait)
		admin.Progress(ctx, "%s: %v; trying again in %v", path, err, wait)
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
	return ctx.Err()
}

func (c client) try(ctx context.Context, path string, into any) (retryAfter time.Duration, err error) {
	request, err := signing.NewRequest(ctx, c.url, c.key, http.MethodGet, path, nil)
	if err != nil {
		return 0, err
	}
	signing.Sign(request.Header, c.key, nil, c.clock())
	caller := callLimits.Client()
	// No redirect takes the key elsewhere.
	caller.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := caller.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err
	}
	if response.StatusCode == http.StatusOK {
		if err := json.Unmarshal(body, into); err != nil {
			return 0, refusal.Invalid("the answer is not what DecTog's API gives: %v", err)
		}
		return 0, nil
	}
	var answer struct{ Error refusal.Body }
	_ = json.Unmarshal(body, &answer) // a proxy's page says no more than its status
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
	message := response.Status
	if answer.Error.Message != "" {
		message += ": " + storage.Cut(answer.Error.Message, 200)
	}
	return time.Duration(seconds) * time.Second, refusal.New(response.StatusCode, answer.Error.Code, message)
}

// eachPage visits each page of a list.
func eachPage[T any](ctx context.Context, c client, path string, query url.Values, visit func([]T) error) error {
	for {
		var page struct {
			Data       []T    `json:"data"`
			NextCursor string `json:"next_cursor"`
		}
		if err := c.get(ctx, path, query, &page); err != nil {
			return err
		} else if page.Data == nil || page.NextCursor != "" && page.NextCursor == query.Get("cursor") {
			return fmt.Errorf("GET %s/api/v1/%s: the answer is not the next page of a list", c.url, path)
		}
		if err := visit(page.Data); err != nil || page.NextCursor == "" {
			return err
		}
		query.Set("cursor", page.NextCursor)
	}
}
