package links

import (
	"cmp"
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/reports"
	"tapline/storage"
	"tapline/storage/links"
)

func (s *Service) testRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "links/:slug/ab-test", Access: api.ServerKey,
		Summary: "Read the result of a link's A/B test", Response: reports.ABTest{},
		Handle: func(call *api.Call) (any, error) { return s.readTest(call) },
	}, {
		Method: http.MethodPost, Path: "links/:slug/ab-test/end", Access: api.ServerKey,
		Summary: "End a link's A/B test, so that everyone in it gets what one arm got",
		Request: ABTestEnding{}, Response: Link{}, Handle: s.endTest,
	}}
}

func (s *Service) readTest(call *api.Call) (*reports.ABTest, error) {
	link, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (links.Link, error) {
		return findLink(q, links.Permanent, call.Account.ID, call.Param("slug"), false)
	})
	if err != nil {
		return nil, missingLink(links.Permanent, err)
	}
	test, err := s.reports.ABTest(call.Context(), link)
	if err == nil && test == nil {
		return nil, errNoTest
	}
	return test, err
}

// endTest takes what the caller leaves out from the present result.
func (s *Service) endTest(call *api.Call) (any, error) {
	var check fields.Check
	ending := fields.Strict[ABTestEnding](&check, call.Fields)
	if err := check.Err(); err != nil {
		return nil, err
	}
	if ending.Arm == "" || ending.Version == "" {
		test, err := s.readTest(call)
		if err != nil {
			return nil, err
		}
		ending = ABTestEnding{cmp.Or(ending.Arm, test.Winner), cmp.Or(ending.Version, storage.Text(test.Version))}
		if string(ending.Version) != test.Version {
			return nil, errTestChanged
		} else if ending.Arm == "" {
			return nil, refusal.Conflict("The test has no winner. To end it anyway, name an arm.")
		}
	}
	asked := call.Change(call.Param("slug"))
	asked.Fields = objectOf(ending)
	link, err := s.commands.endTest(call.Context(), asked)
	return s.showLink(call, link), err
}
