package apitest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Response is a whole answer. Its checks fail the test that made the request.
type Response struct {
	Status int
	Header http.Header
	Body   string

	t       testing.TB
	request *http.Request
}

// Want checks the status.
func (r Response) Want(status int) Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s %s: status %d, want %d: %s", r.request.Method, r.request.URL.RequestURI(), r.Status, status, r.Body)
	}
	return r
}

// WantError checks the status and the error's code.
func (r Response) WantError(status int, code string) Response {
	r.t.Helper()
	return r.Want(status).Has("error.code", code)
}

// Has checks one value, as Field shows it.
func (r Response) Has(path string, want any) Response {
	r.t.Helper()
	if got := r.Field(path); got != fmt.Sprint(want) {
		r.t.Errorf("%s %s: %s is %s, want %v in %s", r.request.Method, r.request.URL.RequestURI(), path, got, want, r.Body)
	}
	return r
}

// Field returns the value at a path such as data.0.slug: a string as it is,
// anything else as JSON. The test fails if there is no such key.
func (r Response) Field(path string) string {
	r.t.Helper()
	value := json.RawMessage(r.Body)
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if i, err := strconv.Atoi(key); err == nil && json.Unmarshal(value, &list) == nil && i < len(list) {
			value = list[i]
		} else if json.Unmarshal(value, &object) == nil && object[key] != nil {
			value = object[key]
		} else {
			r.t.Fatalf("%s %s: no %s in %s", r.request.Method, r.request.URL.RequestURI(), path, r.Body)
		}
	}
	if value[0] == '"' {
		var text string
		_ = json.Unmarshal(value, &text) // its parent has parsed
		return text
	}
	return string(value)
}

// Decode reads the body into a pointer.
func (r Response) Decode(into any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Body), into); err != nil {
		r.t.Fatalf("%v in %s", err, r.Body)
	}
}

// Referrer is what the store that a tap was sent to would tell the app.
func (r Response) Referrer() string {
	r.t.Helper()
	store, err := url.Parse(r.Want(http.StatusFound).Header.Get("Location"))
	if err != nil || !store.Query().Has("referrer") {
		r.t.Fatalf("no referrer in %s", r.Header.Get("Location"))
	}
	return store.Query().Get("referrer")
}

var taggedClick = regexp.MustCompile(`dtg_click(?:=|%3D|%253D)([\w-]+)`)

// ClickID is the id that a tap's redirect or page carries, or "".
func (r Response) ClickID() string {
	if match := taggedClick.FindStringSubmatch(r.Header.Get("Location") + " " + r.Body); match != nil {
		return match[1]
	}
	return ""
}

// WantInvalid checks for a 400 whose message holds a text.
func (r Response) WantInvalid(text string) {
	r.t.Helper()
	message := r.WantError(http.StatusBadRequest, "invalid_request").Field("error.message")
	if !strings.Contains(message, text) {
		r.t.Errorf("the message %q lacks %q", message, text)
	}
}

// WantHeader checks one header.
func (r Response) WantHeader(name, want string) {
	r.t.Helper()
	if got := r.Header.Get(name); got != want {
		r.t.Errorf("%s is %q, want %q", name, got, want)
	}
}

// LeadsTo checks for a tap's redirect to a URL that begins with a prefix.
func (r Response) LeadsTo(prefix string) Response {
	r.t.Helper()
	if got := r.Want(http.StatusFound).Header.Get("Location"); !strings.HasPrefix(got, prefix) {
		r.t.Errorf("%s leads to %s, not %s", r.request.URL.RequestURI(), got, prefix)
	}
	return r
}
