package api

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"tapline/node/frame/api/strays"
	"tapline/node/frame/fields"
)

const maxWarnings = 20

// Warn adds to the answer's warnings. The problem is worded to follow the field's name.
func (c *Call) Warn(field, problem string) { c.warnings = append(c.warnings, field+" "+problem) }

// ReadLeniently is fields.Lenient, and warns a server of each value that is left out.
func ReadLeniently[T any](call *Call) T { return fields.LenientNoting[T](call.Fields, call.Warn) }

// ReadReport is ReadLeniently for a report whose sender is warned whatever its key.
func ReadReport[T any](call *Call) T {
	call.warnsAnyKey = true
	return ReadLeniently[T](call)
}

// run calls a route's handler, and adds to its answer what was ignored of the request.
func (c *Call) run(route *Route) (any, error) {
	response, err := route.Handle(c)
	// An app's other calls are many, and nobody reads their answers.
	if err != nil || response == nil || route.Access == Public || c.Key.IsPublic() && !c.warnsAnyKey {
		return response, err
	}
	defer c.TakeTurn()()
	answer := sync.OnceValue(func() []byte { return encode(response) })
	warnings := slices.Concat(c.warnings, c.strayParameters(route))
	if route.Request != nil && route.Response != nil {
		warnings = append(warnings, strays.Find(route.Request, route.Response, c.Fields, answer, maxWarnings)...)
	}
	if len(warnings) == 0 {
		return response, nil
	}
	members, isObject := bytes.CutSuffix(answer(), []byte("}"))
	if !isObject {
		return response, nil
	}
	if len(members) > len("{") {
		members = append(members, ',')
	}
	listed := encode(warnings[:min(len(warnings), maxWarnings)])
	return json.RawMessage(slices.Concat(members, []byte(`"`+strays.WarningsKey+`":`), listed, []byte("}"))), nil
}

func (c *Call) strayParameters(route *Route) []string {
	known := make([]string, len(route.Query))
	for i, parameter := range route.Query {
		known[i] = parameter.Name
	}
	return strays.InQuery(known, c.URL.Query(), maxWarnings)
}

// encode returns nothing for what cannot be encoded, which the answer's writer then reports.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes())
}

func (r *Route) warns() bool { return r.Response != nil && r.Access != Public }

func warningsSchema() *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "array", Items: &jsonschema.Schema{Type: "string"}, MaxItems: new(maxWarnings),
		Description: "What was ignored of the request's body or query. Each names its field. Present only when there are some.",
	}
}
