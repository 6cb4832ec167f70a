package pagetest

import (
	"html"
	"net/http"
	"regexp"
	"strings"

	"tapline/testenv/apitest"
)

// Page is an answer, and the browser that got it.
type Page struct {
	apitest.Response
	client *Client
}

// LeadsToSignIn reports whether it redirects to the sign-in page.
func (p Page) LeadsToSignIn() bool {
	return strings.HasPrefix(p.Header.Get("Location"), "/dashboard/sign-in")
}

// Follow demands a redirect, and returns the page at the end.
func (p Page) Follow() Page {
	p.client.T.Helper()
	for p.Want(http.StatusSeeOther); p.Status == http.StatusSeeOther; {
		p = p.client.Get(p.Header.Get("Location"))
	}
	return p
}

// Says checks the status, and text that the page must hold.
func (p Page) Says(status int, texts ...string) Page {
	p.client.T.Helper()
	p.Want(status)
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(p.Body), text) {
			p.client.T.Fatalf("the page lacks %q:\n%s", text, p.Body)
		}
	}
	return p
}

// Omits checks for texts that the page must not hold.
func (p Page) Omits(texts ...string) Page {
	p.client.T.Helper()
	for _, text := range texts {
		if strings.Contains(p.Body, text) {
			p.client.T.Fatalf("the page holds %q:\n%s", text, p.Body)
		}
	}
	return p
}

// Find returns the first group of a pattern.
func (p Page) Find(pattern string) string {
	p.client.T.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(p.Body)
	if match == nil {
		p.client.T.Fatalf("nothing matches %s:\n%s", pattern, p.Body)
	}
	return html.UnescapeString(match[1])
}

// Secret is what a notice shows once.
func (p Page) Secret() string {
	p.client.T.Helper()
	return p.Find(`<span class="copy"><code>([^<]+)`)
}

// Marks checks that a form was refused for one field.
func (p Page) Marks(field string) Page {
	p.client.T.Helper()
	if got := p.Find(`name="(\w+)"[^>]* aria-invalid="true"`); got != field || p.Status < http.StatusBadRequest {
		p.client.T.Fatalf("got %d with %s marked, and want %s marked", p.Status, got, field)
	}
	return p
}
