package links

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/decisions/spelling"
	"tapline/node/decisions/useragent"
	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/core"
	"tapline/node/frame/visitor"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// Resolution is what anyone may know of a live link.
type Resolution struct {
	ID                  string       `json:"id"`
	Slug                string       `json:"slug"`
	URL                 string       `json:"url"`
	Type                links.Kind   `json:"type"`
	Target              storage.Text `json:"target"`
	CreatedAt           storage.Time `json:"created_at" openapi:"required"`
	ClickCount          *int64       `json:"click_count"`
	ExpiresAt           storage.Time `json:"expires_at"`
	TTLSeconds          *int64       `json:"ttl_seconds"`
	Metadata            storage.JSON `json:"metadata" openapi:"object"`
	IOSDeepLinkPath     storage.Text `json:"ios_deep_link_path"`
	AndroidDeepLinkPath storage.Text `json:"android_deep_link_path"`
}

func (s *Service) resolveRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "resolve/:username/:slug", Access: api.Public,
		Summary: "Look a link up, without counting a click",
		Query: []api.Parameter{
			{
				Name: "platform", Takes: openapi.Choice(append(slices.Clone(routing.RulePlatforms), clicks.OtherPlatform)...),
				Description: "The device, for the link's rules. By default, the User-Agent's.",
			},
			{Name: "language", Description: "For the link's rules. By default, the first of Accept-Language."},
			{Name: "dtg_click", Description: "The tap that opened the app, whose rule then applies."},
			{Name: spelling.AdTo("dtg_click"), Description: "The same, under AdTo's name."},
		},
		Response: Resolution{}, Handle: s.resolve,
	}}
}

func (s *Service) resolve(call *api.Call) (any, error) {
	var account accounts.Account
	find := func(q storage.Querier, slug string) (link links.Link, err error) {
		if account, err = accounts.ByUsername(q, strings.ToLower(call.Param("username"))); err != nil {
			return link, err
		}
		// A typed link opens an installed app without passing through a tap.
		if link, err = links.ByTypedSlug(q, account.ID, slug); err != nil {
			return link, err
		}
		return links.WithTemplate(q, link)
	}
	link, err := core.LiveLink(call.Context(), s.replica, call.Param("slug"), find)
	if err != nil {
		return nil, err
	}
	rule, err := s.ruleOfCaller(call, &link)
	if err != nil {
		return nil, err
	}
	link = link.Under(rule)
	if route := storage.Text(routing.ReadSlug(call.Param("slug")).RouteFor(&link)); route != "" {
		link.IOSDeepLinkPath, link.AndroidDeepLinkPath = route, route
	}
	resolution := Resolution{
		ID: link.ID, Slug: link.Slug, URL: s.hosts.LinkURL(account, link.Slug), Type: link.Kind, Target: link.Target,
		CreatedAt: link.CreatedAt, ExpiresAt: link.ExpiresAt, Metadata: link.Metadata,
		IOSDeepLinkPath: link.IOSDeepLinkPath, AndroidDeepLinkPath: link.AndroidDeepLinkPath,
	}
	if link.Kind == links.Temporary {
		resolution.TTLSeconds = new(ttlSeconds(link))
	} else {
		resolution.ClickCount = &link.ClickCount
	}
	return resolution, nil
}

// ruleOfCaller is the rule that a tap from the caller's device met, or would meet.
func (s *Service) ruleOfCaller(call *api.Call, link *links.Link) (links.Rule, error) {
	if len(link.RoutingRules) == 0 {
		return links.Rule{}, nil
	}
	query := call.URL.Query()
	clickID := routing.ParseQuery(call.URL.RawQuery).Get("dtg_click")
	tap, err := storage.Optional(clicks.ByID(s.replica.DB.Reader(call.Context()), link.AccountID, clickID))
	if err != nil {
		return links.Rule{}, err
	} else if tap != nil && tap.LinkSeq == link.Seq {
		return link.RuleNamed(tap.RoutingRule), nil
	}
	network := call.Network()
	return routing.Visitor{
		Platform: cmp.Or(strings.ToLower(query.Get("platform")), routing.PlatformOf(visitor.Agent(call.UserAgent()).OfApp())),
		Language: useragent.Language(cmp.Or(query.Get("language"), call.Header.Get("Accept-Language"))),
		Country:  network.Country, IPHash: network.IPHash, At: call.Received, ClickID: clickID,
	}.RuleOf(link), nil
}
