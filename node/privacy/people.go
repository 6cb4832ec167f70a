package privacy

import (
	"net/http"
	"time"

	"tapline/node/frame/api"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/turns"
	"tapline/storage"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// Short of the time after which clients and proxies commonly give up.
const usualPatience = 25 * time.Second

// An id is cut as it was when it was stored.
var longestID = map[retention.Subject]int{retention.Device: 128, retention.Customer: 200}

// People exports and erases one person, on any node.
type People struct {
	// Patience is how long a request waits for its erasure to finish.
	Patience time.Duration

	replica      *core.Replica
	policy       retention.Policy
	tables       *retention.Catalog
	turns        *turns.Queue
	exporting    storage.Shares[int64] // by account
	beginErasure core.Command[erasureRequest, int64]
	noteExport   core.Command[exportNote, struct{}]
}

type exportNote struct {
	Actor     change.Actor
	Subject   retention.Subject
	Reference string
	Rows      privacy.Counts
}

// NewPeople defines the commands.
func NewPeople(replica *core.Replica, tables *retention.Catalog, policy retention.Policy) *People {
	p := &People{Patience: usualPatience, replica: replica, policy: policy, tables: tables, turns: turns.New(replica.DB, core.Cores)}
	p.beginErasure = core.Define(replica.Cluster, "privacy.begin_erasure", p.begin)
	p.noteExport = core.Define(replica.Cluster, "privacy.note_export", func(tx *storage.Tx, e exportNote) (struct{}, error) {
		return struct{}{}, change.Audit(tx, e.Actor, string(e.Subject)+".exported", e.Reference, nil, e.Rows)
	})
	return p
}

// Routes returns the API's routes for one person.
func (p *People) Routes() []api.Route {
	doneOrGoing := []int{http.StatusOK, http.StatusAccepted}
	return []api.Route{{
		Method: http.MethodGet, Path: "devices/:id/export", Access: api.AccountKey, Summary: "Export what is stored about a device",
		Response: DeviceExport{}, Handle: p.serveExport(retention.Device),
	}, {
		Method: http.MethodGet, Path: "customers/:id/export", Access: api.AccountKey, Summary: "Export what is stored about a customer",
		Response: CustomerExport{}, Handle: p.serveExport(retention.Customer),
	}, {
		Method: http.MethodDelete, Path: "devices/:id", Access: api.AccountKey, Summary: "Erase a device",
		Response: ErasedDevice{}, Statuses: doneOrGoing, Handle: p.serveErasure(retention.Device),
	}, {
		Method: http.MethodDelete, Path: "customers/:id", Access: api.AccountKey, Summary: "Erase a customer, and the devices that only they used",
		Response: ErasedCustomer{}, Statuses: doneOrGoing, Handle: p.serveErasure(retention.Customer),
	}}
}

func (p *People) serveExport(subject retention.Subject) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		return nil, p.Export(call.Context(), call.Actor(), subject, call.Param("id"), func() http.ResponseWriter { return call.Writer })
	}
}

func (p *People) serveErasure(subject retention.Subject) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		outcome, err := p.Erase(call.Context(), call.Actor(), subject, call.Param("id"))
		call.Status = outcome.Status()
		return outcome.Answer(subject, call.Param("id")), err
	}
}
