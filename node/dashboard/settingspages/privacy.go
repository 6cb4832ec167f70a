package settingspages

import (
	"context"
	"net/http"

	"tapline/node/dashboard/ui"
	"tapline/node/manage"
	"tapline/node/privacyapi"
)

// PrivacyRoutes export and erase one person, as the API does, for those who are signed in.
func PrivacyRoutes(people *privacyapi.People) []ui.Route {
	return []ui.Route{
		{Method: http.MethodGet, Path: "/api/admin/devices/:subject/export", Role: ui.Member, Handle: aboutSubject(people.ExportDevice)},
		{Method: http.MethodGet, Path: "/api/admin/customers/:subject/export", Role: ui.Member, Handle: aboutSubject(people.ExportCustomer)},
		{Method: http.MethodDelete, Path: "/api/admin/devices/:subject", Role: ui.Owner, Handle: aboutSubject(people.EraseDevice)},
		{Method: http.MethodDelete, Path: "/api/admin/customers/:subject", Role: ui.Owner, Handle: aboutSubject(people.EraseCustomer)},
	}
}

func aboutSubject[T any](do func(context.Context, manage.Actor, string) (T, error)) ui.Handler {
	return func(v *ui.Visit) error {
		answer, err := do(v.Context(), v.Actor(), v.Param("subject"))
		if err != nil {
			return err
		}
		return v.JSON(answer)
	}
}
