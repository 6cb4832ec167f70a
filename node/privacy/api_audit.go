package privacy

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/audit"
)

var entriesLimit = fields.Limit{Usual: 100, Most: 500}

// AuditPage is one part of an account's audit log.
type AuditPage struct {
	Data       []audit.Entry `json:"data"`
	NextCursor storage.Text  `json:"next_cursor"`
	Missing    int64         `json:"missing"` // gaps in the whole log's numbers
}

// auditRoute reads the audit log.
func auditRoute(db *storage.DB) api.Route {
	return api.Route{
		Method: http.MethodGet, Path: "audit-log", Access: api.ServerKey,
		Summary: "Read the audit log", Response: AuditPage{},
		Query: append([]api.Parameter{
			{Name: "order", Description: "The default, desc, is newest first.", Takes: openapi.Choice("asc", "desc")},
		}, api.PageParameters(entriesLimit)...),
		Handle: func(call *api.Call) (any, error) { return auditPage(db.Reader(call.Context()), call) },
	}
}

func auditPage(q storage.Querier, call *api.Call) (page AuditPage, err error) {
	query := call.URL.Query()
	limit, err := entriesLimit.Parse(query.Get("limit"))
	if err != nil {
		return page, err
	}
	from, err := strconv.ParseInt(cmp.Or(query.Get("cursor"), "0"), 10, 64)
	if err != nil || from < 0 {
		return page, refusal.InvalidField("cursor", "must be the seq of an entry")
	}
	read := audit.Before
	if order := query.Get("order"); order == "asc" {
		read = audit.After
	} else if order != "" && order != "desc" {
		return page, refusal.InvalidField("order", "must be asc or desc")
	}
	if page.Data, err = read(q, call.Account.ID, from, limit+1); err != nil {
		return page, err
	}
	if len(page.Data) > limit {
		page.Data, page.NextCursor = page.Data[:limit], storage.Text(strconv.FormatInt(page.Data[limit-1].Seq, 10))
	}
	for i, entry := range page.Data {
		// These name their key whole, and a server key reads no other.
		if strings.HasPrefix(entry.Action, "site_key.") && call.Require(api.AccountKey) != nil {
			page.Data[i].Target = storage.Text(storage.Cut(string(entry.Target), 16))
		}
	}
	page.Missing, err = audit.Missing(q, call.Account.ID)
	return page, err
}
