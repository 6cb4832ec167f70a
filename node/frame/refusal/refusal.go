// Package refusal is an answer of "no" that a caller can act on. It keeps its
// shape from the primary to the node that was asked, and on to the client.
package refusal

import (
	"errors"
	"fmt"
	"net/http"

	"tapline/storage"
)

const (
	invalidCode  = "invalid_request"
	conflictCode = "conflict"
)

// Error is the API's error object, without its request id.
type Error struct {
	Status int
	Body
	Blame
}

// Body is what the client sees. Code is stable; Message may be reworded.
type Body struct {
	Code    string `json:"code"`
	Message string `json:"message"`

	Action        string       `json:"action,omitempty"`
	Deleted       bool         `json:"deleted,omitempty"`
	ExpiredURL    storage.JSON `json:"expired_url,omitempty"` // a string or null, on link_expired only
	MinVersion    string       `json:"min_version,omitempty"`
	Rejected      []Item       `json:"rejected,omitempty"`
	RequiredScope string       `json:"required_scope,omitempty"`
	Slug          string       `json:"slug,omitempty"`
	Rows          int64        `json:"rows,omitempty"`
	MaxRows       int64        `json:"max_rows,omitempty"`
}

// Item says why one element of a batch was refused.
type Item struct {
	Index int    `json:"index"`
	Error string `json:"error"`
}

func (e *Error) Error() string { return e.Message }

// New returns a refusal with no extras.
func New(status int, code, message string) *Error {
	return &Error{Status: status, Body: Body{Code: code, Message: message}}
}

// Invalid is a 400 about a whole request. One about a field is an InvalidField.
func Invalid(format string, args ...any) *Error {
	return New(http.StatusBadRequest, invalidCode, fmt.Sprintf(format, args...))
}

// NotFound is a 404. Only up-to-date state may produce one.
func NotFound(message string) *Error { return New(http.StatusNotFound, "not_found", message) }

// Conflict is a 409.
func Conflict(message string) *Error { return New(http.StatusConflict, conflictCode, message) }

// IfMissing turns storage.ErrNotFound into a 404, and leaves other errors alone.
func IfMissing(err error, message string) error {
	if errors.Is(err, storage.ErrNotFound) {
		return NotFound(message)
	}
	return err
}

// LimitReached is the 409 of an account that has as many of something as it may.
func LimitReached(limit int, things string) *Error {
	return Conflict(fmt.Sprintf("An account can have at most %d %s", limit, things))
}
