package privacy

import (
	"net/http"
	"slices"

	"tapline/node/frame/api"
	"tapline/storage/retention"
)

func (s *Service) routes() []api.Route {
	return slices.Concat(s.People.routes(), s.Windows.routes(), []api.Route{auditRoute(s.replica.DB)})
}

func (p *People) routes() []api.Route {
	doneOrGoing := []int{http.StatusOK, http.StatusAccepted}
	return []api.Route{{
		Method: http.MethodGet, Path: "devices/:id/export",
		Access: api.ServerKey, Summary: "Export what is stored about a device",
		Response: DeviceExport{}, Handle: p.serveExport(retention.Device),
	}, {
		Method: http.MethodGet, Path: "customers/:id/export",
		Access: api.ServerKey, Summary: "Export what is stored about a customer",
		Response: CustomerExport{}, Handle: p.serveExport(retention.Customer),
	}, {
		Method: http.MethodDelete, Path: "devices/:id", Access: api.AccountKey, Summary: "Erase a device",
		Response: ErasedDevice{}, Statuses: doneOrGoing, Handle: p.serveErasure(retention.Device),
	}, {
		Method: http.MethodDelete, Path: "customers/:id", Access: api.AccountKey,
		Summary:  "Erase a customer, and the devices that only they used",
		Response: ErasedCustomer{}, Statuses: doneOrGoing, Handle: p.serveErasure(retention.Customer),
	}}
}

func (p *People) serveExport(subject retention.Subject) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		return nil, p.Export(call.Context(), call.Actor(), subject, call.Param("id"), func() http.ResponseWriter {
			return call.Writer
		})
	}
}

func (p *People) serveErasure(subject retention.Subject) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		outcome, err := p.Erase(call.Context(), call.Actor(), subject, call.Param("id"))
		call.Status = outcome.Status()
		return outcome.Answer(subject, call.Param("id")), err
	}
}

func (w *Windows) routes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "settings/retention", Access: api.ServerKey,
		Summary: "Show how long data is kept", Response: Window{},
		Handle: func(call *api.Call) (any, error) { return w.Of(call.Account), nil },
	}, {
		Method: http.MethodPut, Path: "settings/retention",
		Access: api.AccountKey, Summary: "Change how long data is kept",
		Request: Choice{}, Response: Window{},
		Handle: func(call *api.Call) (any, error) {
			return w.Set(call.Context(), call.Change(""))
		},
	}}
}
