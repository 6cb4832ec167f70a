package crowd

import (
	"cmp"
	"encoding/json"
	"html"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"testing"

	"tapline/node/frame/api/signing"
	"tapline/testenv/nodetest"
)

// Pace is how a crowd's time passes at the node.
type Pace int

const (
	// InTime moves the node's clock to each step.
	InTime Pace = iota
	// Hurried leaves the clock alone, so that the days pass in seconds.
	Hurried
	// ByAddress leaves the clock alone too, and plays the people of one address before those of the next.
	ByAddress
)

var pageData = regexp.MustCompile(`data-(page|profile|click|copy|destination)="([^"]*)"`)

type player struct {
	t         testing.TB
	node      *nodetest.Node
	account   nodetest.Account
	transport *http.Transport
	carried   map[*person]carried

	readsClipboard bool
}

// Play sends the crowd to a new node, a request at a time, and returns what became of each install.
func Play(t testing.TB, c *Crowd, setup Setup, pace Pace) Outcomes {
	p := newPlayer(t, c, setup)
	defer p.transport.CloseIdleConnections()
	steps := c.steps
	if pace == ByAddress {
		steps = byAddress(steps)
	}
	// A crowd begins at a midnight, after its earliest tap's lead.
	start := p.node.Clock().Add(-min(0, steps[0].at)).Truncate(day).Add(day)
	var outcomes Outcomes
	for _, s := range steps {
		if pace == InTime {
			p.node.SetClock(start.Add(s.at))
		}
		if s.link != "" {
			p.tap(s)
		} else {
			outcomes = append(outcomes, p.launch(s))
		}
	}
	p.node.Settle()
	return outcomes
}

func newPlayer(t testing.TB, c *Crowd, setup Setup) *player {
	// A hurried crowd would meet these limits, which days of real traffic do not.
	settings := []string{"RATE_LIMIT_BEACON=0", "RATE_LIMIT_IP=0"}
	if setup.ASNFile {
		settings = append(settings, "ASN_DB="+writeASNFile(t))
	}
	p := &player{t: t, node: nodetest.Start(t, settings...), transport: &http.Transport{}, carried: map[*person]carried{}}
	p.account = p.node.NewAccountWithApp("orchard")
	if setup.AppSetting != "" {
		p.account.Owner.Put("apps/"+p.account.AppID, map[string]bool{setup.AppSetting: true}).Want(http.StatusOK)
	}
	for rank := range c.links {
		link := map[string]string{"slug": slug(rank), "target": "https://orchard.example/" + slug(rank)}
		p.account.Owner.Post("links", link).Want(http.StatusCreated)
	}
	var config struct {
		ReadClipboard *bool `json:"read_clipboard_on_install"`
	}
	p.account.SDK.Get("sdk-config").Want(http.StatusOK).Decode(&config)
	p.readsClipboard = config.ReadClipboard == nil || *config.ReadClipboard
	return p
}

func byAddress(steps []step) []step {
	turns := map[netip.Prefix]int{}
	for _, s := range steps {
		if _, has := turns[s.person.first.line()]; !has {
			turns[s.person.first.line()] = len(turns)
		}
	}
	return slices.SortedStableFunc(slices.Values(steps), func(a, b step) int {
		return cmp.Compare(turns[a.person.first.line()], turns[b.person.first.line()])
	})
}

// tap does what the browser, the page's script and the person would.
func (p *player) tap(s step) {
	path := "/r/" + p.account.Username + "/" + s.link
	header, body := p.send(s, "", path, s.person.headers(false), nil)
	if header.Get("Critical-CH") != "" {
		header, body = p.send(s, "", path, s.person.headers(true), nil)
	}
	page := map[string]string{}
	for _, attribute := range pageData.FindAllSubmatch(body, -1) {
		page[string(attribute[1])] = html.UnescapeString(string(attribute[2]))
	}
	if page["profile"] == "true" && s.reports {
		p.beacon(s, s.person.profile(page["click"]))
	}
	store, err := url.Parse(cmp.Or(header.Get("Location"), page["destination"]))
	must(p.t, err)
	left := carried{at: p.node.Clock(), referrer: store.Query().Get("referrer")}
	if page["page"] == "tap_to_store" {
		if !s.presses {
			return
		}
		p.beacon(s, map[string]any{"c": page["click"], "a": "cta_ios"})
		if p.readsClipboard {
			left.clipboard = page["copy"]
		}
	}
	p.carried[s.person] = left
}

func (p *player) beacon(s step, facts map[string]any) {
	p.send(s, "", "/_/collect", s.person.headers(false), facts)
}

func (p *player) launch(s step) Outcome {
	header := http.Header{"X-Dectog-Sdk": {sdkName}}
	_, body := p.send(s, p.account.SDK.Key, "app-installs", header, launchReport(s, p.carried[s.person], p.node.Clock()))
	who := s.person
	outcome := Outcome{Platform: who.platform, Browser: who.browser, Network: who.network, Link: who.link}
	must(p.t, json.Unmarshal(body, &outcome.Verdict))
	return outcome
}

// send posts a body, or with none gets. It spares the check against the OpenAPI document that apitest makes, which
// costs more than the answer.
func (p *player) send(s step, key, path string, header http.Header, body map[string]any) (http.Header, []byte) {
	method, sent := http.MethodGet, []byte(nil)
	if body != nil {
		var err error
		method = http.MethodPost
		sent, err = json.Marshal(body)
		must(p.t, err)
	}
	request, err := signing.NewRequest(p.t.Context(), p.node.URL, key, method, path, sent)
	must(p.t, err)
	if key != "" {
		signing.Sign(request.Header, key, sent, p.node.Clock())
	}
	maps.Copy(request.Header, header)
	request.Header.Set("X-Forwarded-For", s.from.address.String())
	response, err := p.transport.RoundTrip(request)
	must(p.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(p.t, err)
	if response.StatusCode >= http.StatusBadRequest {
		p.t.Fatalf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return response.Header, answer
}
