// Package openapi turns Go types into schemas, for an OpenAPI 3.0 document and for MCP's tools.
package openapi

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Document is the part of OpenAPI that Tapline uses.
type Document struct {
	OpenAPI    string                          `json:"openapi"`
	Info       Info                            `json:"info"`
	Servers    []Server                        `json:"servers,omitempty"`
	Paths      map[string]map[string]Operation `json:"paths"`
	Components Components                      `json:"components"`

	types   map[string]reflect.Type // of Components
	clashes []error
}

// Info names the API.
type Info struct {
	Title       string `json:"title"`
	Version     string `json:"version"`
	Description string `json:"description,omitempty"`
}

// Server is where the paths are.
type Server struct {
	URL string `json:"url"`
}

// Components are what operations refer to by name.
type Components struct {
	Schemas         map[string]*jsonschema.Schema `json:"schemas"`
	SecuritySchemes map[string]SecurityScheme     `json:"securitySchemes,omitempty"`
}

// SecurityScheme is one credential.
type SecurityScheme struct {
	Type        string `json:"type"`
	Scheme      string `json:"scheme,omitempty"`
	Description string `json:"description"`
}

// Operation is one method on one path.
type Operation struct {
	ID          string                `json:"operationId"`
	Tags        []string              `json:"tags"`
	Summary     string                `json:"summary"`
	Description string                `json:"description"`
	Security    []map[string][]string `json:"security"`
	Parameters  []Parameter           `json:"parameters,omitempty"`
	RequestBody *RequestBody          `json:"requestBody,omitempty"`
	Responses   map[string]Response   `json:"responses"`
}

// Parameter is a part of the path, or a key of the query.
type Parameter struct {
	Name        string             `json:"name"`
	In          string             `json:"in"`
	Description string             `json:"description,omitempty"`
	Required    bool               `json:"required,omitempty"`
	Schema      *jsonschema.Schema `json:"schema"`
}

// RequestBody holds a body for each media type.
type RequestBody struct {
	Required bool             `json:"required"`
	Content  map[string]Media `json:"content"`
}

// Response is the answer with one status.
type Response struct {
	Description string           `json:"description"`
	Content     map[string]Media `json:"content,omitempty"`
}

// Media is a body.
type Media struct {
	Schema *jsonschema.Schema `json:"schema"`
}

// New returns a document with no operations.
func New(info Info) *Document {
	return &Document{
		OpenAPI: "3.0.3", Info: info, Paths: map[string]map[string]Operation{},
		Components: Components{Schemas: map[string]*jsonschema.Schema{}}, types: map[string]reflect.Type{},
	}
}

// Add lists an operation.
func (d *Document) Add(method, path string, operation Operation) {
	if d.Paths[path] == nil {
		d.Paths[path] = map[string]Operation{}
	}
	d.Paths[path][strings.ToLower(method)] = operation
}

// RequestSchema describes a body of v's type, and adds its named structs to the components.
// Each has its Go name there with Input or Request at its end, unless its RequestName method gives another.
func (d *Document) RequestSchema(v any) *jsonschema.Schema {
	return respell(reflector{document: d, request: true}.schema(reflect.TypeOf(v)))
}

// ResponseSchema describes values of v's type, and adds its named structs to the components.
// Each has its Go name there, unless its ComponentName method gives another.
func (d *Document) ResponseSchema(v any) *jsonschema.Schema {
	return respell(reflector{document: d}.schema(reflect.TypeOf(v)))
}

// AddProperty gives a response's object, or the component that it refers to, one more optional property, unless it has one of that name.
func (d *Document) AddProperty(object *jsonschema.Schema, name string, property *jsonschema.Schema) {
	if object.Ref != "" {
		object = d.Components.Schemas[path.Base(object.Ref)]
	}
	if object.Properties[name] == nil {
		object.Properties[name] = property
	}
}

// Err reports the types that ask for a component's name which another has.
func (d *Document) Err() error { return errors.Join(d.clashes...) }

func (d *Document) reference(r reflector, t reflect.Type) *jsonschema.Schema {
	name := r.nameOf(t)
	switch owner := d.types[name]; owner {
	case t:
	case nil:
		d.types[name] = t // first, since its fields may lead back here
		d.Components.Schemas[name] = respell(r.object(t))
	default:
		clash := fmt.Errorf("%s and %s are both the component %s: give the newer a ComponentName method", owner, t, name)
		d.clashes = append(d.clashes, clash)
	}
	return &jsonschema.Schema{Type: "object", Ref: "#/components/schemas/" + name}
}
