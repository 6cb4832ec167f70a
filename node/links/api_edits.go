package links

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage/links"
)

// maxNamedLinks is how many slugs one edit can name. A filter can select any number.
const maxNamedLinks = 10_000

// BulkEdit changes many links. It has one of slugs, filter and all.
type BulkEdit struct {
	Slugs  []string `json:"slugs" jsonschema:"Up to 10,000, of either kind of link. ext_<external_id> can stand for one."`
	Filter Filter   `json:"filter" jsonschema:"The permanent links that GET links lists for these values."`
	All    bool     `json:"all" jsonschema:"Every permanent link."`

	Action     Action     `json:"action" jsonschema:"pause, resume, archive, unarchive, delete or restore."`
	Set        LinkChange `json:"set" jsonschema:"Fields as for one link. One that is left out stays, and null clears it."`
	AddTags    []string   `json:"add_tags"`
	RemoveTags []string   `json:"remove_tags"`
}

// selection is the part of a BulkEdit that picks its links.
type selection struct {
	Slugs  []string      `json:"slugs"`
	Filter fields.Object `json:"filter"`
	All    bool          `json:"all"`
}

func (s *Service) editRoutes() []api.Route {
	copying := api.Route{
		Method: http.MethodPost, Path: "links/:slug/copy", Access: api.LinksWrite,
		Summary: "Create a link like this one, but for the fields that are sent",
		Request: NewLink{}, Response: Link{}, Statuses: []int{http.StatusCreated}, Idempotent: true,
		Handle: func(call *api.Call) (any, error) {
			link, err := s.commands.CopyLink(call.Context(), call.Change(call.Param("slug")))
			return s.showLink(call, link), err
		},
	}
	cloning := copying
	cloning.Path, cloning.Summary = "links/:slug/clone", "The same as copy, under AdTo's name"
	return []api.Route{{
		Method: http.MethodPut, Path: "links/bulk", Access: api.ServerKey,
		Summary: "Change many links, which succeed or fail alone",
		Request: BulkEdit{}, Response: Edited{}, Handle: s.editLinks,
	}, copying, cloning}
}

func (s *Service) editLinks(call *api.Call) (any, error) {
	const stray = "is not one of slugs, filter, all, action, set, add_tags and remove_tags"
	if err := checkKnownKeys(call.Fields, BulkEdit{}, stray); err != nil {
		return nil, err
	}
	var check fields.Check
	chosen, edit := fields.Strict[selection](&check, call.Fields), fields.Strict[Edit](&check, call.Fields)
	if err := check.Err(); err != nil {
		return nil, err
	}
	if err := checkEdit(s.replica.DB.Reader(call.Context()), call.Account.ID, &edit, call.Received); err != nil {
		return nil, err
	}
	slugs, err := s.chosenSlugs(call, chosen, edit.Action)
	if err != nil {
		return nil, err
	}
	return api.Patiently(call.Writer, api.LongestSilence, func() (Edited, error) {
		return s.commands.EditLinks(call.Context(), call.Actor(), slugs, edit)
	}, func(edited Edited, why *refusal.Error) Edited {
		for i := edited.total(); i < len(slugs); i++ {
			edited.fail(bulkError(i, slugs[i], why))
		}
		return edited
	})
}

func (s *Service) chosenSlugs(call *api.Call, chosen selection, action Action) ([]string, error) {
	named, filtered := chosen.Slugs != nil, chosen.Filter != nil
	switch {
	case named == filtered && !chosen.All || chosen.All && (named || filtered):
		return nil, refusal.Invalid("Send exactly one of slugs, filter and all")
	case named && (len(chosen.Slugs) == 0 || len(chosen.Slugs) > maxNamedLinks):
		return nil, refusal.InvalidField("slugs", "must be a list of 1 to %d slugs", maxNamedLinks)
	case named:
		return chosen.Slugs, nil
	}
	const stray = "is not one of a filter's tag, campaign, app_id, template_id and q"
	if err := checkKnownKeys(chosen.Filter, Filter{}, stray); err != nil {
		return nil, err
	}
	var check fields.Check
	filter := fields.Strict[Filter](&check, chosen.Filter)
	if err := check.Err(); err != nil {
		return nil, err
	}
	q := s.replica.DB.Reader(call.Context())
	search, err := s.searchFor(q, call.Account, filter)
	if err != nil {
		return nil, err
	} else if filtered && search.KeepsAll() { // a script's empty variable must not select every link
		return nil, refusal.InvalidField("filter", `must have a value; send "all": true for every link`)
	}
	search.Shelves = []links.Shelf{{Holds: links.PermanentLinks, State: links.NotDeleted}}
	if action == restoreAction {
		search.Shelves[0].State = links.OnlyDeleted
	}
	return search.Slugs(q)
}
