package faults

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/anishathalye/porcupine"

	"tapline/e2e/harness"
)

// Few enough for the search to be quick when most outcomes are unknown.
const operationsPerLink = 12

// link is the state of one. An update sets one field and returns both, so its
// answer shows which writes came before it.
type link struct {
	Exists          bool
	Label, Campaign string
}

type linkOperation struct{ kind, value string }

type linkAnswer struct {
	status int
	link
}

var linkModel = porcupine.Model{
	Init: func() any { return link{} },
	Step: func(state, input, output any) (bool, any) {
		l, operation := state.(link), input.(linkOperation)
		want := linkAnswer{status: http.StatusOK}
		switch {
		case operation.kind == "inspect":
			return output == l, l
		case operation.kind == "create" && l.Exists:
			want.status = http.StatusConflict
		case operation.kind == "create":
			l = link{Exists: true, Label: operation.value}
			want = linkAnswer{http.StatusCreated, l}
		case !l.Exists:
			want.status = http.StatusNotFound
		case operation.kind == "label":
			l.Label = operation.value
			want.link = l
		case operation.kind == "campaign":
			l.Campaign = operation.value
			want.link = l
		}
		return output == nil || output == want, l
	},
}

func (c *clients) useLink(n *harness.Node) {
	number := c.linkOperations.Add(1)
	slug := fmt.Sprint("link", number/operationsPerLink)
	operation := linkOperation{[]string{"create", "find", "label", "campaign"}[rand.IntN(4)], fmt.Sprint("v", number)}
	method, path, body := http.MethodPut, "links/"+slug, any(map[string]string{operation.kind: operation.value})
	switch operation.kind {
	case "create":
		method, path, body = http.MethodPost, "links", map[string]string{"slug": slug, "label": operation.value}
	case "find":
		method, body = http.MethodGet, nil
	}
	c.links.record(slug, operation, func() any {
		response, known := c.call(n, method, path, body)
		if !known {
			return nil
		}
		answer := linkAnswer{status: response.Status}
		// A read may show older fields, but must not miss a link that exists.
		if operation.kind != "find" && response.Status < http.StatusBadRequest {
			answer.Exists = json.Unmarshal([]byte(response.Body), &answer.link) == nil
		}
		return answer
	})
}

func (c *clients) checkLinks() {
	stored := map[string]link{}
	for _, row := range rows[struct{ Slug, Label, Campaign string }](c, `SELECT slug, label, campaign FROM links`) {
		stored[row.Slug] = link{true, row.Label, row.Campaign}
	}
	for slug := range c.links.byObject {
		c.links.record(slug, linkOperation{kind: "inspect"}, func() any { return stored[slug] })
	}
	c.links.check(c.t, "link writes", linkModel)
}
