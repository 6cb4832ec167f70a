package links

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

// Template is a link template as the API shows it.
type Template struct {
	ID string `json:"id"`
	links.TemplateSettings
	CreatedAt storage.Time `json:"created_at" openapi:"required"`
	UpdatedAt storage.Time `json:"updated_at"`
}

func (s *Service) templateRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "link-templates", Access: api.LinksList,
		Summary: "List templates, oldest first", Response: api.List[Template]{},
		Handle: func(call *api.Call) (any, error) {
			stored, err := links.Templates(call.Holding(s.replica.DB.Reader(call.Context())), call.Account.ID)
			return api.List[Template]{Data: api.ShowAll(stored, showTemplate)}, err
		},
	}, {
		Method: http.MethodPost, Path: "link-templates", Access: api.LinksWrite, Summary: "Create a template",
		Request: links.TemplateSettings{}, Response: Template{}, Statuses: []int{http.StatusCreated}, Idempotent: true,
		Handle: changeTemplate(s.commands.CreateTemplate),
	}, {
		Method: http.MethodGet, Path: "link-templates/:id", Access: api.LinksRead,
		Summary: "Read a template", Response: Template{}, Handle: s.readTemplate,
	}, {
		Method: http.MethodPut, Path: "link-templates/:id", Access: api.LinksWrite,
		Summary: "Change a template, and so the links that use it",
		Request: links.TemplateSettings{}, Response: Template{}, Handle: changeTemplate(s.commands.UpdateTemplate),
	}, {
		Method: http.MethodDelete, Path: "link-templates/:id", Access: api.LinksWrite, Idempotent: true,
		Summary: "Delete a template that no link uses", Response: api.Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.commands.DeleteTemplate(call.Context(), call.Change(call.Param("id")))
			return api.Success{Success: true}, err
		},
	}}
}

func changeTemplate(command core.Command[change.Change, links.Template]) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		template, err := command(call.Context(), call.Change(call.Param("id")))
		return showTemplate(template), err
	}
}

func (s *Service) readTemplate(call *api.Call) (any, error) {
	template, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (links.Template, error) {
		return links.TemplateByID(q, call.Account.ID, call.Param("id"))
	})
	return showTemplate(template), refusal.IfMissing(err, "Template not found")
}

func showTemplate(t links.Template) Template {
	return Template{t.ID, t.TemplateSettings, t.CreatedAt, t.UpdatedAt}
}
