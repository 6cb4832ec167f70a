package mcp

import (
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/node/links"
	storedlinks "tapline/storage/links"
)

func (s *Server) setup(call *api.Call) (any, error) {
	type appSetup struct {
		ID       string              `json:"id"`
		Name     string              `json:"name"`
		Steps    []links.SetupStep   `json:"steps"`
		Problems []links.CallProblem `json:"problems,omitempty"`
	}
	q := s.db.Reader(call.Context())
	files, err := links.ReadAssociationFiles(q, s.hosts, call.Account)
	if err != nil {
		return nil, err
	}
	all, err := storedlinks.Apps(q, call.Account.ID)
	answer := struct {
		Apps []appSetup `json:"apps"`
	}{make([]appSetup, len(all))}
	for i, app := range all {
		progress, err := storedlinks.ProgressOfApp(q, app)
		if err != nil {
			return nil, err
		}
		answer.Apps[i] = appSetup{app.ID, app.Name, links.SetupSteps(app, progress, files), links.CallProblems(progress.Calls)}
	}
	return answer, err
}

func (s *Server) snippets(call *api.Call) (any, error) {
	_, key, err := links.KeyForApps(s.db.Reader(call.Context()), s.issuer, call.Account.ID)
	if err != nil {
		return nil, err
	} else if key == "" {
		return nil, refusal.Conflict("The account has no SDK key that is safe in an app. Create one under Settings, Keys")
	}
	return links.SnippetsFor(s.hosts, call.Account, key), nil
}
