package dashboard_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const password = "correct horse battery"

// client is a browser without the browser: it keeps cookies, and follows nothing unasked.
type client struct {
	apitest.Client
	cookies map[string]*http.Cookie
}

func newClient(n *nodetest.Node) *client { return &client{n.Visitor(), map[string]*http.Cookie{}} }

// fork is another browser with the same cookies.
func (c *client) fork() *client {
	forked := &client{c.Client, map[string]*http.Cookie{}}
	for name, cookie := range c.cookies {
		forked.cookies[name] = cookie
	}
	return forked
}

func (c *client) with(name, value string) *client { return &client{c.With(name, value), c.cookies} }

func (c *client) do(method, address string, body any) page {
	c.T.Helper()
	var sent []string
	for _, cookie := range c.cookies {
		sent = append(sent, cookie.Name+"="+cookie.Value)
	}
	parsed, err := url.Parse(address)
	if err != nil {
		c.T.Fatal(err)
	}
	answer := c.With("Cookie", strings.Join(sent, "; ")).Do(method, parsed.RequestURI(), body)
	for _, cookie := range (&http.Response{Header: answer.Header}).Cookies() {
		if c.cookies[cookie.Name] = cookie; cookie.MaxAge < 0 {
			delete(c.cookies, cookie.Name)
		}
	}
	return page{answer, c}
}

func (c *client) get(address string) page {
	c.T.Helper()
	return c.do(http.MethodGet, address, nil)
}

// post takes names and values in turn.
func (c *client) post(address string, pairs ...string) page {
	c.T.Helper()
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return c.with("Content-Type", "application/x-www-form-urlencoded").do(http.MethodPost, address, form.Encode())
}

func (c *client) signIn(email, password string, more ...string) page {
	c.T.Helper()
	return c.post("/dashboard/sign-in", append([]string{"email", email, "password", password}, more...)...)
}

func (c *client) wantSignedIn(want bool) {
	c.T.Helper()
	if answer := c.get("/dashboard/me"); (answer.Status == http.StatusOK) != want || !want && !answer.leadsToSignIn() {
		c.T.Fatalf("got %d, and want to be signed in: %v", answer.Status, want)
	}
}

type page struct {
	apitest.Response
	client *client
}

func (p page) leadsToSignIn() bool {
	return strings.HasPrefix(p.Header.Get("Location"), "/dashboard/sign-in")
}

// follow demands a redirect, and returns the page at the end.
func (p page) follow() page {
	p.client.T.Helper()
	for p.Want(http.StatusSeeOther); p.Status == http.StatusSeeOther; {
		p = p.client.get(p.Header.Get("Location"))
	}
	return p
}

// says checks the status, and text that the page must hold.
func (p page) says(status int, texts ...string) page {
	p.client.T.Helper()
	p.Want(status)
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(p.Body), text) {
			p.client.T.Fatalf("the page lacks %q:\n%s", text, p.Body)
		}
	}
	return p
}

func (p page) omits(texts ...string) page {
	p.client.T.Helper()
	for _, text := range texts {
		if strings.Contains(p.Body, text) {
			p.client.T.Fatalf("the page holds %q:\n%s", text, p.Body)
		}
	}
	return p
}

// find returns the first group of a pattern.
func (p page) find(pattern string) string {
	p.client.T.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(p.Body)
	if match == nil {
		p.client.T.Fatalf("nothing matches %s:\n%s", pattern, p.Body)
	}
	return html.UnescapeString(match[1])
}

// secret is what a notice shows once.
func (p page) secret() string {
	p.client.T.Helper()
	return p.find(`<span class="copy"><code>([^<]+)`)
}

// marks checks that a form was refused for one field.
func (p page) marks(field string) page {
	p.client.T.Helper()
	if got := p.find(`name="(\w+)"[^>]* aria-invalid="true"`); got != field || p.Status < http.StatusBadRequest {
		p.client.T.Fatalf("got %d with %s marked, and want %s marked", p.Status, got, field)
	}
	return p
}

// enter signs in by a link, which costs no password hash.
func enter(t testing.TB, n *nodetest.Node, to auth.Recipient) *client {
	t.Helper()
	link, err := n.Accounts.NewLoginLink(t.Context(), to)
	if err != nil {
		t.Fatal(err)
	}
	c := newClient(n)
	c.get(link.URL).Want(http.StatusSeeOther)
	return c
}

// orchard returns a node with one account, its app and its link, and the owner's browser.
func orchard(t *testing.T, settings ...string) (*nodetest.Node, nodetest.Account, *client) {
	t.Helper()
	t.Parallel()
	n := nodetest.Start(t, settings...)
	account := n.NewAccount("orchard")
	account.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
	account.Owner.Post("links", `{"slug":"pears","target":"https://orchard.example/pears"}`).Want(http.StatusCreated)
	return n, account, enter(t, n, auth.Recipient{Username: "orchard"})
}

// teammate adds a person to an account's team, and returns their browser.
func teammate(t testing.TB, n *nodetest.Node, accountID int64, email string, role accounts.Role) (*client, accounts.Person) {
	t.Helper()
	var person accounts.Person
	n.Write(func(tx *storage.Tx) (err error) {
		if person, err = accounts.CreatePerson(tx, accounts.Person{Email: email}); err != nil {
			return err
		}
		return accounts.PlaceOnTeam(tx, accounts.Membership{AccountID: accountID, PersonID: person.ID, Role: role})
	})
	return enter(t, n, auth.Recipient{Email: email}), person
}
