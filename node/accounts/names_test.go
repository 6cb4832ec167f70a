package accounts_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/ui"
	"tapline/storage/accounts"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

func TestNoNewAccountIsNamedAsAPage(t *testing.T) {
	n, _, owner := pagetest.Orchard(t, "OPEN_SIGNUPS=true", "SIGN_IN_RATE_LIMIT=0")
	names := n.Dashboard.PageNames()
	if !slices.Contains(names, "contact") || !slices.Contains(names, "sign-in-with") {
		t.Fatalf("the names are %v", names)
	}
	for _, name := range names {
		if _, _, err := n.Issuer.CreateAccount(t.Context(), change.Operator, strings.ToUpper(name), "a@example.com"); err == nil {
			t.Errorf("the account %s was made", name)
		}
		owner.Post("/dashboard/new-account", "username", name).Marks("username")
		pagetest.NewClient(n).Post("/dashboard/sign-up", "username", name, "email", "a@example.com").Marks("username")
	}
}

// An account that is older than a page keeps its name, so the page must leave it all but its bare path.
func TestNoPageHidesAPageOfAnAccount(t *testing.T) {
	n, _, _ := pagetest.Orchard(t)
	for _, route := range n.Dashboard.Routes() {
		name, rest, _ := strings.Cut(strings.TrimPrefix(route.Path, "/"), "/")
		neverAnAccount := slices.Contains([]string{":account", "api", "admin", "static", "me", "p"}, name) // the last two are too short
		if rest != "" && !neverAnAccount || strings.HasPrefix(name, accounts.TestPrefix) {
			t.Errorf("%s can hide a page of the account %s", route.Path, name)
		}
	}
}

func TestAnAccountThatHasAPagesNameWorks(t *testing.T) {
	n, account, _ := pagetest.Orchard(t)
	for _, name := range []string{"contact", "setup", "enter", "sign-in", "new-account"} {
		n.Exec(`UPDATE users SET username = ? WHERE id = ?`, name, account.ID)
		link, err := n.Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: name})
		if err != nil {
			t.Fatal(err)
		}
		c := pagetest.NewClient(n)
		switcher := c.Get(link.URL).Follow().Says(http.StatusOK, "Overview · "+name).Find(`<a href="([^"]+)"><span class="clip">`)
		for _, path := range []string{switcher, ui.Prefix} {
			c.Get(path).Follow().Says(http.StatusOK, "Overview · "+name)
		}
		c.Get(ui.AccountPath(name, "links", "pears")).Says(http.StatusOK, "/r/"+name+"/pears")
		n.Visitor().Get("/r/" + name + "/pears").Want(http.StatusFound)
	}
}

func TestAnAccountNamedAsTheDashboardsHostPrintsLinksThatWork(t *testing.T) {
	n, _, _ := pagetest.Orchard(t, "ROOT_DOMAIN=links.example", "WEB_URL=http://orchard.links.example",
		"PUBLIC_BASE_URL=http://links.example")
	if got := n.Hosts.LinkURL(accounts.Account{Username: "orchard"}, "pears"); got != "http://links.example/r/orchard/pears" {
		t.Errorf("the link is printed as %s", got)
	}
	n.Visitor().With("Host", "links.example").Get("/r/orchard/pears").Want(http.StatusFound)
}

// hiddenSlug returns the word that other has in place of route's slug, if a request could fit both.
func hiddenSlug(route, other string) (word string) {
	ours, theirs := strings.Split(route, "/"), strings.Split(other, "/")
	if len(ours) != len(theirs) {
		return ""
	}
	isParameter := func(segment string) bool { return strings.ContainsAny(segment, ":{") }
	for i, segment := range ours {
		switch {
		case segment == theirs[i] || isParameter(theirs[i]):
		case segment == ":slug" || segment == "{slug}":
			word = theirs[i]
		case !isParameter(segment):
			return ""
		}
	}
	return word
}

// allRoutes returns the API's and the dashboard's, each as its method and its path.
func allRoutes(n *nodetest.Node) (routes []string) {
	var document struct{ Paths map[string]map[string]any }
	n.Visitor().Get("/openapi.json").Decode(&document)
	for path, methods := range document.Paths {
		for method := range methods {
			routes = append(routes, method+" "+path)
		}
	}
	for _, route := range n.Dashboard.Routes() {
		routes = append(routes, route.Method+" "+route.Pattern())
	}
	return routes
}

func TestNoRouteHidesALink(t *testing.T) {
	n, account, owner := pagetest.Orchard(t, "ROOT_DOMAIN=links.example", "PUBLIC_BASE_URL=http://links.example")
	create := func(slug string) bool {
		return account.Owner.Post("links", map[string]string{"slug": slug, "target": "https://orchard.example/"}).Status == http.StatusCreated
	}
	routes, words := allRoutes(n), map[string]string{}
	for _, route := range routes {
		for _, other := range routes {
			if word := hiddenSlug(route, other); word != "" {
				words[word] = other
			}
		}
	}
	if words["upsert"] == "" {
		t.Fatalf("found only %v", words)
	}
	for word, path := range words {
		if create(word) {
			t.Errorf("%s hides the link %s", path, word)
		}
	}
	for _, slug := range strings.Fields("new import rules qr settings dashboard api mcp metrics r expired restore") {
		if !create(slug) {
			t.Fatalf("%s is refused", slug)
		}
		owner.Get("/dashboard/orchard/links/"+slug).Says(http.StatusOK, "orchard.links.example/"+slug)
		account.Owner.Get("links/"+slug).Has("slug", slug)
		account.Owner.Put("links/"+slug, `{"label":"Changed"}`).Has("slug", slug)
		n.Visitor().With("Host", "orchard.links.example").Get("/" + slug).Want(http.StatusFound)
	}
}
