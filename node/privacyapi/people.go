package privacyapi

import (
	"cmp"
	"context"
	"net/http"

	"tapline/node/api"
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/storage"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// An id is cut as it was when it was stored.
var longestID = map[retention.Subject]int{retention.Device: 128, retention.Customer: 200}

// People exports and erases one person, on any node.
type People struct {
	core       *core.Core
	tables     *retention.Catalog
	erase      decide.Command[erasure, privacy.Counts] // its answer is stored, so it names nobody
	noteExport decide.Command[exportNote, struct{}]
}

type erasure struct {
	Actor manage.Actor
	privacy.Erasure
}

type exportNote struct {
	Actor     manage.Actor
	Subject   retention.Subject
	Reference string
	Rows      privacy.Counts
}

// ErasedDevice is the answer to a device's erasure.
type ErasedDevice struct {
	Erased   bool           `json:"erased"`
	DeviceID string         `json:"device_id"`
	Deleted  privacy.Counts `json:"deleted"`
}

// ErasedCustomer is the answer to a customer's erasure.
type ErasedCustomer struct {
	Erased     bool           `json:"erased"`
	CustomerID string         `json:"customer_id"`
	Deleted    privacy.Counts `json:"deleted"`
}

// New defines the commands.
func New(c *core.Core, tables *retention.Catalog) *People {
	return &People{
		core: c, tables: tables,
		erase: decide.Define(c.Cluster, "privacy.erase", func(tx *storage.Tx, e erasure) (privacy.Counts, error) {
			counts, err := e.Apply(tx, *tables)
			reference := privacy.Reference(e.AccountID, e.Subject, e.ID)
			return counts, cmp.Or(err, manage.Audit(tx, e.Actor, string(e.Subject)+".erased", reference, nil, counts))
		}),
		noteExport: decide.Define(c.Cluster, "privacy.note_export", func(tx *storage.Tx, e exportNote) (struct{}, error) {
			return struct{}{}, manage.Audit(tx, e.Actor, string(e.Subject)+".exported", e.Reference, nil, e.Rows)
		}),
	}
}

// Erase removes a retention.Device or a retention.Customer of the actor's account.
func (p *People) Erase(ctx context.Context, actor manage.Actor, subject retention.Subject, id string) (privacy.Counts, error) {
	if err := p.core.Cluster.Settle(ctx); err != nil {
		return nil, err
	}
	prepared, err := privacy.Prepare(p.core.DB.Reader(ctx), actor.AccountID, subject, fields.Cut(id, longestID[subject]))
	if err != nil {
		return nil, err
	}
	return p.erase(ctx, erasure{actor, prepared})
}

// EraseDevice is Erase with the API's answer.
func (p *People) EraseDevice(ctx context.Context, actor manage.Actor, id string) (ErasedDevice, error) {
	counts, err := p.Erase(ctx, actor, retention.Device, id)
	return ErasedDevice{true, id, withDeviceDays(counts)}, err
}

// EraseCustomer is Erase with the API's answer.
func (p *People) EraseCustomer(ctx context.Context, actor manage.Actor, id string) (ErasedCustomer, error) {
	counts, err := p.Erase(ctx, actor, retention.Customer, id)
	return ErasedCustomer{true, id, withDeviceDays(counts)}, err
}

// DecTog's API calls them device_pings, and its admin routes device_days.
func withDeviceDays(counts privacy.Counts) privacy.Counts {
	if counts != nil {
		counts["device_days"] = counts["device_pings"]
	}
	return counts
}

// Routes returns the API's routes for one person.
func (p *People) Routes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "devices/:id/export", Access: api.AccountKey, Summary: "Export what is stored about a device", Response: DeviceExport{},
		Handle: func(call *api.Call) (any, error) {
			return p.ExportDevice(call.Context(), call.Actor(), call.Param("id"))
		},
	}, {
		Method: http.MethodGet, Path: "customers/:id/export", Access: api.AccountKey, Summary: "Export what is stored about a customer", Response: CustomerExport{},
		Handle: func(call *api.Call) (any, error) {
			return p.ExportCustomer(call.Context(), call.Actor(), call.Param("id"))
		},
	}, {
		Method: http.MethodDelete, Path: "devices/:id", Access: api.AccountKey, Summary: "Erase a device", Response: ErasedDevice{},
		Handle: func(call *api.Call) (any, error) {
			return p.EraseDevice(call.Context(), call.Actor(), call.Param("id"))
		},
	}, {
		Method: http.MethodDelete, Path: "customers/:id", Access: api.AccountKey, Summary: "Erase a customer, and the devices that only they used", Response: ErasedCustomer{},
		Handle: func(call *api.Call) (any, error) {
			return p.EraseCustomer(call.Context(), call.Actor(), call.Param("id"))
		},
	}}
}
