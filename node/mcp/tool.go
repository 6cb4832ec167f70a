package mcp

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
)

// A tool's arguments are its route's path parameters, with the body's fields if
// it has a body, and else the query's.
type tool struct {
	name, description string
	route             api.Route
}

// ownAccount is the one path parameter that can be left out.
const ownAccount = "username"

func (t tool) pathParameters() (names []string) {
	for segment := range strings.SplitSeq(t.route.Path, "/") {
		if name, ok := strings.CutPrefix(segment, ":"); ok {
			names = append(names, name)
		}
	}
	return names
}

func (t tool) describe() *mcp.Tool {
	input := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	if t.route.Request != nil {
		input = openapi.InputSchema(t.route.Request)
	}
	for _, p := range t.route.Query {
		input.Properties[p.Name] = p.Schema()
		input.Properties[p.Name].Description = p.Description
	}
	for _, name := range t.pathParameters() {
		input.Properties[name] = &jsonschema.Schema{Type: "string", Description: t.route.DescribeParam(name)}
		if name != ownAccount {
			input.Required = append(input.Required, name)
		}
	}
	method, description := t.route.Method, t.description
	if t.route.Access == api.AccountKey || t.route.Access == api.ServerKey {
		description += " " + t.route.Needs()
	}
	return &mcp.Tool{Name: t.name, Description: description, InputSchema: input, Annotations: &mcp.ToolAnnotations{
		ReadOnlyHint:    method == http.MethodGet,
		DestructiveHint: new(method == http.MethodDelete || method == http.MethodPut),
		OpenWorldHint:   new(false),
	}}
}

func (t tool) run(call *api.Call, sent json.RawMessage) (any, error) {
	arguments := fields.Object{}
	if len(sent) > 0 && json.Unmarshal(sent, &arguments) != nil {
		return nil, refusal.Invalid("The arguments must be an object")
	}
	params, query := map[string]string{}, url.Values{}
	for _, name := range t.pathParameters() {
		params[name] = asText(arguments[name])
		if params[name] == "" && name == ownAccount {
			params[name] = call.Account.Username
		} else if params[name] == "" {
			return nil, refusal.InvalidField(name, "is required")
		}
		delete(arguments, name)
	}
	if t.route.Request != nil {
		return call.Relay(t.route, params, query, arguments)
	}
	for name, value := range arguments {
		if arguments.Has(name) {
			query.Set(name, asText(value))
		}
	}
	return call.Relay(t.route, params, query, nil)
}

// asText spells a value as a URL would, a list with commas.
func asText(value json.RawMessage) string {
	var text string
	var list []string
	switch {
	case json.Unmarshal(value, &text) == nil:
		return text
	case json.Unmarshal(value, &list) == nil:
		return strings.Join(list, ",")
	}
	return string(value)
}
