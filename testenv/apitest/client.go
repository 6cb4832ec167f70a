// Package apitest calls a node over HTTP, as a server, an SDK or a phone would.
// Every answer of the API is checked against the OpenAPI document.
package apitest

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"testing"
	"time"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/api/signing"
)

// The User-Agents of two phones, a tablet and a laptop.
const (
	Android = "Mozilla/5.0 (Android 15; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0"
	IPhone  = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1"
	IPad    = "Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
	Desktop = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36"
)

const requestTimeout = time.Minute

var transport = &http.Transport{MaxIdleConnsPerHost: 64}

// Client follows no redirect. Its With methods return a changed copy.
type Client struct {
	T      testing.TB
	URL    string
	Key    string
	Header http.Header
	Clock  func() time.Time // nil for the system's

	plain, adTo bool
}

// Plain sends the key with no signature.
func (c Client) Plain() Client {
	c.plain = true
	return c
}

// SigningAsAdTo signs under AdTo's header names, in place of DecTog's.
func (c Client) SigningAsAdTo() Client {
	c.adTo = true
	return c
}

// WithKey sends a key, and signs as DecTog's clients do.
func (c Client) WithKey(key string) Client {
	c.Key = key
	return c
}

// With sends a header, which can be Host.
func (c Client) With(name, value string) Client {
	if c.Header = c.Header.Clone(); c.Header == nil {
		c.Header = http.Header{}
	}
	c.Header.Set(name, value)
	return c
}

// Get is Do with no body.
func (c Client) Get(path string) Response {
	c.T.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Post is Do with POST.
func (c Client) Post(path string, body any) Response {
	c.T.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Put is Do with PUT.
func (c Client) Put(path string, body any) Response {
	c.T.Helper()
	return c.Do(http.MethodPut, path, body)
}

// Delete is Do with DELETE.
func (c Client) Delete(path string) Response {
	c.T.Helper()
	return c.Do(http.MethodDelete, path, nil)
}

// Do fails the test if no answer comes. A path with no leading slash is under
// /api/v1. A string body is sent as it is, and any other as JSON.
func (c Client) Do(method, path string, body any) Response {
	c.T.Helper()
	response, err := c.Try(c.T.Context(), method, path, body)
	if err != nil {
		c.T.Fatalf("%s %s: %v", method, path, err)
	}
	return response
}

// Try is Do for a request that may get no answer. Any goroutine may call it.
func (c Client) Try(ctx context.Context, method, path string, body any) (answer Response, err error) {
	c.T.Helper()
	text, isText := body.(string)
	sent := []byte(text)
	if body != nil && !isText {
		if sent, err = json.Marshal(body); err != nil {
			return answer, err
		}
	}
	now := time.Now()
	if c.Clock != nil {
		now = c.Clock()
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := signing.NewRequest(ctx, c.URL, c.Key, method, path, sent)
	if err != nil {
		return answer, err
	}
	if c.Key != "" && !c.plain {
		c.sign(request.Header, sent, now)
	}
	for name, values := range c.Header {
		request.Header[name] = values
	}
	request.Host = cmp.Or(c.Header.Get("Host"), request.Host)
	response, err := transport.RoundTrip(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	received, err := io.ReadAll(response.Body)
	answer = Response{Status: response.StatusCode, Header: response.Header, Body: string(received), t: c.T, request: request}
	if err != nil {
		return answer, err
	}
	return answer, c.checkContract(ctx, answer)
}

// sign keeps one spelling of the headers, as a real client has.
func (c Client) sign(header http.Header, body []byte, now time.Time) {
	signing.Sign(header, c.Key, body, now)
	for _, names := range []spelling.Header{spelling.Timestamp, spelling.Signature} {
		if c.adTo {
			header.Del(names.DecTog)
		} else {
			header.Del(names.AdTo)
		}
	}
}
