package api

import (
	"encoding/base64"
	"encoding/json"

	"tapline/node/frame/api/openapi"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
)

// PageParameters describes the query of a paged route.
func PageParameters(size fields.Limit) []Parameter {
	return []Parameter{LimitParameter(size), {Name: "cursor", Description: "The previous page's next_cursor."}}
}

// LimitParameter describes the limit of a list.
func LimitParameter(size fields.Limit) Parameter {
	return Parameter{Name: "limit", Description: "The most items to return.", Takes: openapi.Count(size)}
}

// Page is one part of a list.
type Page[T any] struct {
	Data       []T          `json:"data"`
	NextCursor storage.Text `json:"next_cursor"`
}

// Cursor is the last item of a page. It is zero before the first.
type Cursor struct {
	Time storage.Time
	ID   string
}

// Encode returns the cursor as a client sees it.
func (c Cursor) Encode() storage.Text {
	pair, _ := json.Marshal([]string{c.Time.String(), c.ID}) // strings always encode
	return storage.Text(base64.RawURLEncoding.EncodeToString(pair))
}

// Paging reads limit and cursor.
func (c *Call) Paging(size fields.Limit) (limit int, after Cursor, err error) {
	query := c.URL.Query()
	limit, err = size.Parse(query.Get("limit"))
	if err != nil {
		return 0, after, err
	}
	if query.Get("cursor") != "" {
		pair, err := base64.RawURLEncoding.DecodeString(query.Get("cursor"))
		if err != nil || json.Unmarshal(pair, &[]any{&after.Time, &after.ID}) != nil || after.Time == 0 || after.ID == "" {
			return 0, after, refusal.InvalidField("cursor", "must be the next_cursor of an earlier page")
		}
	}
	return limit, after, nil
}
