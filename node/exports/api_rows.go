package exports

import (
	"encoding/base64"
	"fmt"
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/exports"
)

var rowsLimit = fields.Limit{Usual: 100, Most: 1000}

// RawPage is one page of raw rows. In commit order NextCursor is never null.
type RawPage[T exports.Row] struct {
	Data       []T          `json:"data"`
	NextCursor storage.Text `json:"next_cursor"`
	HasMore    bool         `json:"has_more"`
}

var pageParameters = append([]api.Parameter{
	{Name: "since", Description: "The earliest time, in ISO 8601.", Takes: openapi.Formatted("date-time")},
	{Name: "until", Description: "The first time to leave out.", Takes: openapi.Formatted("date-time")},
	{
		Name: "order", Takes: openapi.Choice("time", "commit"),
		Description: "time, the default, or commit: rows as they are stored and changed, for a sync.",
	},
}, api.PageParameters(rowsLimit)...)

func pageRoute[T exports.Row](s *Service, path string, dataset *exports.Dataset) api.Route {
	return api.Route{
		Method: http.MethodGet, Path: path, Access: api.ServerKey, Summary: "List " + dataset.Name + ", oldest first",
		Query: pageParameters, Response: RawPage[T]{},
		Handle: func(call *api.Call) (any, error) {
			page, err := s.page(call, dataset)
			typed := RawPage[T]{make([]T, len(page.Data)), page.NextCursor, page.HasMore}
			for i, row := range page.Data {
				typed.Data[i] = row.(T)
			}
			return typed, err
		},
	}
}

func (s *Service) page(call *api.Call, dataset *exports.Dataset) (page RawPage[exports.Row], err error) {
	selection := s.everything(call.Account)
	if selection.Since, err = timeOf(call, "since"); err != nil {
		return page, err
	}
	if selection.Until, err = timeOf(call, "until"); err != nil {
		return page, err
	}
	switch call.URL.Query().Get("order") {
	case "", "time":
		return s.byTime(call, dataset, selection)
	case "commit":
		return s.byCommit(call, dataset, selection)
	}
	return page, refusal.InvalidField("order", "must be time or commit")
}

func timeOf(call *api.Call, name string) (storage.Time, error) {
	text := call.URL.Query().Get(name)
	if text == "" {
		return 0, nil
	}
	at, err := storage.ParseTime(text)
	if err != nil {
		return 0, refusal.InvalidField(name, "must be a time in ISO 8601, such as 2027-01-15T08:00:00Z")
	}
	return max(at, 1), nil // zero would mean that it was not given
}

func (s *Service) byTime(
	call *api.Call, dataset *exports.Dataset, selection exports.Selection,
) (page RawPage[exports.Row], err error) {
	limit, after, err := call.Paging(rowsLimit)
	if err != nil {
		return page, err
	}
	portion := &storage.Portion{Of: call.Holding(s.replica.DB.Reader(call.Context()))}
	from := exports.Position{RowTime: after.Time, RowID: after.ID}
	err = dataset.ByTime(portion, selection, from, limit+1, func(row exports.Row) error {
		page.Data = append(page.Data, row)
		return nil
	})
	limit = portion.Limit(limit, len(page.Data))
	if page.HasMore = len(page.Data) > limit; page.HasMore {
		page.Data = page.Data[:limit]
		last := page.Data[limit-1].Place()
		page.NextCursor = api.Cursor{Time: last.RowTime, ID: last.RowID}.Encode()
	}
	return page, err
}

func (s *Service) byCommit(
	call *api.Call, dataset *exports.Dataset, selection exports.Selection,
) (page RawPage[exports.Row], err error) {
	query := call.URL.Query()
	limit, err := rowsLimit.Parse(query.Get("limit"))
	if err != nil {
		return page, err
	}
	// Naming the dataset and the account refuses a cursor that would skip rows here.
	format := fmt.Sprintf("%s %d ", dataset.Name, selection.AccountID) + "%d %d %d"
	var mark exports.Mark
	if cursor := query.Get("cursor"); cursor != "" {
		text, _ := base64.RawURLEncoding.DecodeString(cursor) // the scan refuses what is left of a bad one
		if _, err := fmt.Sscanf(string(text), format, &mark.Row, &mark.Change, &mark.Rewind); err != nil || mark.Row < 0 {
			return page, refusal.InvalidField("cursor", "must be the next_cursor of an earlier page in commit order")
		}
	}
	// The cursor can come from a node that is ahead of this one.
	if err := s.replica.Cluster.CatchUp(call.Context()); err != nil {
		return page, err
	}
	err = s.replica.DB.View(call.Context(), func(q storage.Querier) (err error) {
		page.Data, mark, page.HasMore, err = dataset.ByCommit(call.Holding(q), selection, mark, limit)
		return err
	})
	next := fmt.Appendf(nil, format, mark.Row, mark.Change, mark.Rewind)
	page.NextCursor = storage.Text(base64.RawURLEncoding.EncodeToString(next))
	return page, err
}
