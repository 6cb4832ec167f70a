package reports

import (
	"net/http"
	"strconv"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/reports"
)

const maxCustomerOffset = 100_000

var customersLimit = fields.Limit{Usual: 50, Most: 200}

// FoundCustomer is a row of the list of customers.
type FoundCustomer struct {
	CustomerID  storage.Text `json:"customer_id"`
	Identified  bool         `json:"identified" jsonschema:"Whether an identify has named them."`
	Name        storage.Text `json:"name"`
	Email       storage.Text `json:"email"`
	Phone       storage.Text `json:"phone"`
	FirstSeenAt storage.Time `json:"first_seen_at"`
}

func (r *Reporter) customersRoute() api.Route {
	return api.Route{
		Method: http.MethodGet, Path: "customers", Access: api.ServerKey,
		Summary: "Find customers, identified or not",
		Query: []api.Parameter{
			{Name: "q", Description: "A part of an id, a name, an email or a phone number."},
			api.LimitParameter(customersLimit),
			{Name: "offset", Description: "How many to skip.", Takes: openapi.Number(0, maxCustomerOffset, 0)},
		},
		Response: api.List[FoundCustomer]{}, Handle: r.findCustomers,
	}
}

func (r *Reporter) findCustomers(call *api.Call) (any, error) {
	query := call.URL.Query()
	limit, err := customersLimit.Parse(query.Get("limit"))
	if err != nil {
		return nil, err
	}
	offset, err := strconv.Atoi("0" + query.Get("offset"))
	if err != nil || offset > maxCustomerOffset {
		return nil, refusal.InvalidField("offset", "must be a whole number from 0 to %d", maxCustomerOffset)
	}
	found, err := reports.Customers(r.db.Reader(call.Context()), r.people.Tables(), call.Account.ID,
		strings.TrimSpace(query.Get("q")), reports.CustomerOrder{}, limit, offset)
	list := api.List[FoundCustomer]{Data: make([]FoundCustomer, len(found))}
	for i, c := range found {
		list.Data[i] = FoundCustomer{c.ID, c.IsIdentified(), c.Name, c.Email, c.Phone, c.CreatedAt}
	}
	return list, err
}
