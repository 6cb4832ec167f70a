// Package pagetest uses the dashboard as a person would, without a browser.
package pagetest

import (
	"net/http"
	"net/url"
	"strings"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// Password is one that the dashboard accepts.
const Password = "correct horse battery"

// Client is a browser without the browser: it keeps cookies, and follows nothing unasked.
type Client struct {
	apitest.Client
	Cookies map[string]*http.Cookie
}

// NewClient returns a browser that is not signed in.
func NewClient(n *nodetest.Node) *Client { return &Client{n.Visitor(), map[string]*http.Cookie{}} }

// Fork is another browser with the same cookies.
func (c *Client) Fork() *Client {
	forked := &Client{c.Client, map[string]*http.Cookie{}}
	for name, cookie := range c.Cookies {
		forked.Cookies[name] = cookie
	}
	return forked
}

// With sends a header, and shares the cookies.
func (c *Client) With(name, value string) *Client {
	return &Client{c.Client.With(name, value), c.Cookies}
}

// Do takes a path, or a URL whose host it ignores.
func (c *Client) Do(method, address string, body any) Page {
	c.T.Helper()
	var sent []string
	for _, cookie := range c.Cookies {
		sent = append(sent, cookie.Name+"="+cookie.Value)
	}
	parsed, err := url.Parse(address)
	if err != nil {
		c.T.Fatal(err)
	}
	answer := c.Client.With("Cookie", strings.Join(sent, "; ")).Do(method, parsed.RequestURI(), body)
	for _, cookie := range (&http.Response{Header: answer.Header}).Cookies() {
		if c.Cookies[cookie.Name] = cookie; cookie.MaxAge < 0 {
			delete(c.Cookies, cookie.Name)
		}
	}
	return Page{answer, c}
}

// Get is Do with no body.
func (c *Client) Get(address string) Page {
	c.T.Helper()
	return c.Do(http.MethodGet, address, nil)
}

// Post takes names and values in turn.
func (c *Client) Post(address string, pairs ...string) Page {
	c.T.Helper()
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return c.With("Content-Type", "application/x-www-form-urlencoded").Do(http.MethodPost, address, form.Encode())
}

// SignIn posts the sign-in form, with any further names and values.
func (c *Client) SignIn(email, password string, more ...string) Page {
	c.T.Helper()
	return c.Post("/dashboard/sign-in", append([]string{"email", email, "password", password}, more...)...)
}

// WantSignedIn checks whether the browser has a session.
func (c *Client) WantSignedIn(want bool) {
	c.T.Helper()
	if answer := c.Get("/dashboard/me"); (answer.Status == http.StatusOK) != want || !want && !answer.LeadsToSignIn() {
		c.T.Fatalf("got %d, and want to be signed in: %v", answer.Status, want)
	}
}
