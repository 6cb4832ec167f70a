package links

import (
	"encoding/json"
	"errors"

	"tapline/node/decisions/routing"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/links"
)

var detailsPage = ui.NewPage(files,
	"templates/link-heading.html", destinationsFile, choicesFile, "templates/link-details.html")

type linkDetails struct {
	Leads    destinations // empty for a deleted link
	App      *links.App
	Template *links.Template
	Filled   links.Link // from its template
	Code     codeChoices
}

// OnTheWeb reports whether the Destination is a page, which the dashboard can link to.
func (d linkDetails) OnTheWeb() bool { return routing.WebHost(string(d.Filled.Target)) != "" }

func (s *Service) showDetails(v *ui.Visit, link shownLink) (err error) {
	d := linkDetails{Filled: link.Link}
	prepared, err := s.loadForTap(v, link)
	if err != nil {
		return err
	} else if prepared != nil {
		d.App, d.Filled = prepared.App, prepared.Link
		d.Leads = destinationsOf(prepared, v.Now())
		d.Leads.Try = link.Path + "/try"
	}
	if d.Code, err = choicesFor(v, link); err != nil {
		return err
	}
	templateID := string(link.TemplateID)
	if d.Template, err = storage.Optional(links.TemplateByID(v.DB(), v.Account.ID, templateID)); err != nil {
		return err
	}
	return v.Render(detailsPage, link.Slug, linkTab{link, d})
}

// loadForTap returns a link as a tap finds it, or nil if it is deleted.
func (s *Service) loadForTap(v *ui.Visit, link shownLink) (*routing.Link, error) {
	prepared, err := s.taps.Load(v.Context(), v.Account.Username, link.Slug)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, nil
	}
	return prepared, err
}

func (s *Service) changeState(v *ui.Visit, link shownLink) error {
	set := func(name string, on bool) fields.Object {
		value, _ := json.Marshal(on) // a bool always encodes
		return fields.Object{name: value}
	}
	c, to := s.commandsFor(link), v.Query("to")
	change, known := map[string]struct {
		run    linkCommand
		body   fields.Object
		notice string
	}{
		"paused": {
			c.update, set("disabled", true), "The link is paused. Visitors are told so, and no click is counted.",
		},
		"resumed":    {c.update, set("disabled", false), "The link is no longer paused."},
		"archived":   {c.update, set("archived", true), "The link is archived. It goes on working."},
		"unarchived": {c.update, set("archived", false), "The link is back among the active ones."},
		"deleted":    {c.remove, nil, "The link is deleted. It keeps its slug and its history, and can be restored."},
		"restored":   {c.restore, nil, "The link is restored."},
		"purged":     {c.purge, nil, "The link is deleted permanently, and its history is following."},
	}[to]
	if !known {
		return refusal.InvalidField("to", "must be a state of a link")
	}
	if _, err := change.run(v.Context(), v.Change(link.Slug, change.body)); err != nil {
		return err
	} else if to == "purged" {
		return v.Done(v.Path("links"), change.notice)
	}
	return v.Done(link.Path, change.notice)
}
