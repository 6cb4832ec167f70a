package privacy

import (
	"embed"
	"net/http"

	"tapline/node/frame/ui"
	"tapline/node/frame/web"
	"tapline/storage/retention"
)

//go:embed templates
var files embed.FS

// pageRoutes show the audit log, and export and erase one person, as the API does, for those who are signed in.
func pageRoutes(people *People) []ui.Route {
	export := func(subject retention.Subject) ui.Handler {
		return func(v *ui.Visit) error {
			return people.Export(v.Context(), v.Actor(), subject, v.Param("subject"), v.Stream)
		}
	}
	erase := func(subject retention.Subject) ui.Handler {
		return func(v *ui.Visit) error {
			outcome, err := people.Erase(v.Context(), v.Actor(), subject, v.Param("subject"))
			if err != nil {
				return err
			}
			return web.WriteJSON(v.Writer, outcome.Status(), outcome.Answer(subject, v.Param("subject")))
		}
	}
	return []ui.Route{
		ui.Get("/:account/settings/audit", ui.Member, showAudit, ui.Menu{
			Group: ui.SettingsTabs,
			Label: "Audit log",
			Order: 90,
		}),
		{
			Method: http.MethodGet,
			Path:   "/api/admin/devices/:subject/export",
			Role:   ui.Member,
			Handle: export(retention.Device),
		},
		{
			Method: http.MethodGet,
			Path:   "/api/admin/customers/:subject/export",
			Role:   ui.Member,
			Handle: export(retention.Customer),
		},
		{
			Method: http.MethodDelete,
			Path:   "/api/admin/devices/:subject",
			Role:   ui.Owner,
			Handle: erase(retention.Device),
		},
		{
			Method: http.MethodDelete,
			Path:   "/api/admin/customers/:subject",
			Role:   ui.Owner,
			Handle: erase(retention.Customer),
		},
	}
}
