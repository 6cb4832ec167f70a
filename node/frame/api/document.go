package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"tapline/node/frame/api/glossary"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/api/strays"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
)

// DocumentPath is where the OpenAPI document is served.
const DocumentPath = "/openapi.json"

const jsonType = "application/json"

func (a *API) serveDocument(w http.ResponseWriter, _ *web.Request) error {
	allowAnyOrigin(w.Header())
	document, err := a.document()
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, document)
}

func (a *API) describe() (json.RawMessage, error) {
	document := openapi.New(openapi.Info{
		Title: "Tapline", Version: "1", Description: "Deep links and install attribution. Unknown request fields are ignored, and a server is told of them in warnings.",
	})
	document.Servers = []openapi.Server{{URL: a.base}}
	document.Components.SecuritySchemes = map[string]openapi.SecurityScheme{
		"key": {Type: "http", Scheme: "bearer", Description: "A server key (dtg_srv_…), the account key (dtg_…) or an SDK key (dtg_pub_…)."},
	}
	for _, route := range a.routes {
		path, parameters := describePath(route)
		operation := describeRoute(document, route)
		operation.Parameters = append(parameters, operation.Parameters...)
		document.Add(route.Method, Prefix+path, operation)
	}
	if err := document.Err(); err != nil {
		return nil, err
	}
	document.Components.Schemas["ErrorObject"].Properties["code"].Description = describeCodes()
	return json.Marshal(document)
}

func describeCodes() string {
	text := "What to match on. A later release can add codes.\n"
	for _, kind := range refusal.Kinds {
		text += fmt.Sprintf("\n- `%s` (%d): %s.", kind.Code, kind.Status, kind.Meaning)
	}
	return text
}

func describePath(route Route) (path string, parameters []openapi.Parameter) {
	segments := strings.Split(route.Path, "/")
	for i, segment := range segments {
		if name, ok := strings.CutPrefix(segment, ":"); ok {
			segments[i] = "{" + name + "}"
			parameters = append(parameters, openapi.Parameter{
				Name: name, In: "path", Required: true, Description: route.DescribeParam(name), Schema: openapi.Text(),
			})
		}
	}
	return strings.Join(segments, "/"), parameters
}

// DescribeParam says what a parameter of the route's path is.
func (r Route) DescribeParam(name string) string {
	before, _, _ := strings.Cut(r.Path, ":"+name)
	return glossary.Describe(glossary.Paths, before+":"+name)
}

func describeRoute(document *openapi.Document, route Route) openapi.Operation {
	area, _, _ := strings.Cut(route.Path, "/")
	failure := map[string]openapi.Media{jsonType: {Schema: document.ResponseSchema(web.ErrorEnvelope{})}}
	operation := openapi.Operation{
		ID:   strings.ToLower(route.Method) + "_" + strings.NewReplacer("/:", "_by_", "/", "_", "-", "_", ".", "_").Replace(route.Path),
		Tags: []string{area}, Summary: route.Summary, Security: []map[string][]string{},
		Description: route.Needs(),
		Responses: map[string]openapi.Response{
			"4XX": {Description: "Refused. error.code says why.", Content: failure},
			"5XX": {Description: "Failed. After a 503, try again in Retry-After seconds.", Content: failure},
		},
	}
	if route.Access != Public {
		operation.Security = []map[string][]string{{"key": {}}}
	}
	for _, key := range route.Query {
		operation.Parameters = append(operation.Parameters, openapi.Parameter{
			Name: key.Name, In: "query", Description: key.Description, Schema: key.Schema(),
		})
	}
	if route.Idempotent {
		operation.Parameters = append(operation.Parameters, idempotencyParameter)
	}
	bodies := files(route.Consumes)
	if route.Request != nil {
		bodies[jsonType] = openapi.Media{Schema: document.RequestSchema(route.Request)}
	}
	if len(bodies) > 0 {
		operation.RequestBody = &openapi.RequestBody{Required: true, Content: bodies}
	}
	content := files(route.Produces)
	if route.Response != nil {
		content[jsonType] = openapi.Media{Schema: document.ResponseSchema(route.Response)}
	}
	if route.warns() {
		document.AddProperty(content[jsonType].Schema, strays.WarningsKey, warningsSchema())
	}
	for _, status := range route.Statuses {
		operation.Responses[strconv.Itoa(status)] = openapi.Response{Description: http.StatusText(status), Content: content}
	}
	return operation
}

func files(mediaTypes []string) map[string]openapi.Media {
	content := map[string]openapi.Media{}
	for _, mediaType := range mediaTypes {
		content[mediaType] = openapi.Media{Schema: &jsonschema.Schema{Type: "string", Format: "binary"}}
	}
	return content
}
