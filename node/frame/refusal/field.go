package refusal

import (
	"fmt"
	"net/http"
	"strings"
)

// Blame says which field a refusal is about, and how to word it for someone who
// knows the fields by other names. It travels between nodes, and never to a client.
type Blame struct {
	Field   string   `json:",omitempty"` // a path if it is nested, such as routing_rules[2].percent
	Wording string   `json:",omitempty"` // a format with a %s for each of Names
	Names   []string `json:",omitempty"`
}

// InvalidField is a 400 whose message is the field's name and then the problem.
func InvalidField(field, format string, args ...any) *Error {
	return OfField(http.StatusBadRequest, invalidCode, field, fmt.Sprintf(format, args...))
}

// InvalidFields is InvalidField for a problem that names other fields, with a %s for each.
func InvalidFields(field, problem string, others ...string) *Error {
	refused := Invalid("").Worded("%s "+problem, field, others...)
	refused.Message = refused.Labelled(func(name string) string { return name })
	return refused
}

// ConflictField is a 409 whose message is the field's name and then the problem.
func ConflictField(field, problem string) *Error {
	return OfField(http.StatusConflict, conflictCode, field, problem)
}

// OfField returns a refusal whose message is the field's name and then the problem.
func OfField(status int, code, field, problem string) *Error {
	return New(status, code, field+" "+problem).Worded("%s "+strings.ReplaceAll(problem, "%", "%%"), field)
}

// About returns a copy that is about field. It suits a message that holds no field's name.
func (e *Error) About(field string) *Error {
	about := *e
	about.Blame = Blame{Field: field}
	return &about
}

// Worded is About for a message that holds names. The wording has a %s for
// field, and then one for each of the others.
func (e *Error) Worded(wording, field string, others ...string) *Error {
	about := e.About(field)
	about.Wording, about.Names = wording, append([]string{field}, others...)
	return about
}

// Reworded is for a message that names a field which is not part of the request.
// The wording does without the name.
func (e *Error) Reworded(wording string) *Error {
	reworded := *e
	reworded.Blame = Blame{Wording: wording}
	return &reworded
}

// Labelled returns the message with a label in place of each field's name.
func (e *Error) Labelled(label func(name string) string) string {
	if e.Wording == "" {
		return e.Message
	}
	labels := make([]any, len(e.Names))
	for i, name := range e.Names {
		labels[i] = label(name)
	}
	return fmt.Sprintf(e.Wording, labels...)
}
