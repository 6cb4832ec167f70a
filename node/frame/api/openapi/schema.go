package openapi

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"tapline/storage"
)

// A schema with no keyword is written as `true`, which some MCP clients refuse.
const anyValueDescription = "Any JSON value."

// The types whose JSON is not that of their kind.
var special = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[storage.Text](): orNull(&jsonschema.Schema{Type: "string"}),
	reflect.TypeFor[storage.Time](): orNull(&jsonschema.Schema{Type: "string", Format: "date-time"}),
	reflect.TypeFor[time.Time]():    {Type: "string", Format: "date-time"},
	reflect.TypeFor[json.Number]():  {Type: "number"},
	reflect.TypeFor[[]byte]():       orNull(&jsonschema.Schema{Type: "string", Format: "byte"}),
}

// InputSchema is the JSON Schema of a request's body, whose keys may be left
// out. It has no references, so the type must not contain itself.
func InputSchema(v any) *jsonschema.Schema { return reflector{}.schema(reflect.TypeOf(v)) }

// reflector describes what encoding/json makes of a type. A list or a map is
// never null. A field's `jsonschema` tag is its description, and its `openapi`
// tag can hold:
//
//	nullable   it can be null after all
//	required   it is never null, and a request must send it
//	object     its free-form JSON is an object
//
// It walks the type itself, because jsonschema.ForType makes no references,
// does not see a MarshalJSON method, and embeds by Go's rules and not JSON's.
type reflector struct {
	responses *Document // holds the named structs; nil for a request
}

func (r reflector) schema(t reflect.Type) *jsonschema.Schema {
	switch kind := t.Kind(); {
	case special[t] != nil:
		return special[t].CloneSchemas()
	case kind == reflect.Pointer:
		return orNull(r.schema(t.Elem()))
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return &jsonschema.Schema{Description: anyValueDescription}
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return &jsonschema.Schema{Type: "string"}
	case kind == reflect.Slice || kind == reflect.Array:
		return &jsonschema.Schema{Type: "array", Items: r.schema(t.Elem())}
	case kind == reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: r.schema(t.Elem())}
	case kind != reflect.Struct:
		return scalarSchema(t)
	case r.responses == nil || t.Name() == "":
		return r.object(t)
	}
	return r.responses.reference(t)
}

// scalarSchema leaves out the range of a Go integer, which is not the API's.
func scalarSchema(t reflect.Type) *jsonschema.Schema {
	inferred, err := jsonschema.ForType(t, nil)
	if err != nil || inferred.Type == "" {
		return &jsonschema.Schema{Description: anyValueDescription}
	}
	return &jsonschema.Schema{Type: inferred.Type}
}

func (r reflector) object(t reflect.Type) *jsonschema.Schema {
	object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	r.addFields(object, t, false)
	if len(object.Properties) == 0 {
		object.Properties = nil
	}
	return object
}

// addFields takes embedded structs last, since an outer field hides theirs. The
// fields of one that is embedded by pointer are conditional.
func (r reflector) addFields(object *jsonschema.Schema, t reflect.Type, conditional bool) {
	var embedded []reflect.Type
	for field := range t.Fields() {
		options := strings.Split(field.Tag.Get("json"), ",")
		name := cmp.Or(options[0], field.Name)
		_, hidden := object.Properties[name]
		switch {
		case name == "-":
		case field.Anonymous && options[0] == "" && pointee(field.Type).Kind() == reflect.Struct:
			embedded = append(embedded, field.Type)
		case field.IsExported() && !hidden:
			omitted := slices.Contains(options[1:], "omitempty") || slices.Contains(options[1:], "omitzero")
			notes := strings.Split(field.Tag.Get("openapi"), ",")
			object.Properties[name] = r.property(field, omitted, notes)
			required := !omitted && !conditional
			if r.responses == nil {
				required = slices.Contains(notes, "required")
			}
			if required {
				object.Required = append(object.Required, name)
			}
		}
	}
	for _, inner := range embedded {
		r.addFields(object, pointee(inner), conditional || inner.Kind() == reflect.Pointer)
	}
}

func (r reflector) property(field reflect.StructField, omitted bool, notes []string) *jsonschema.Schema {
	s := r.schema(field.Type)
	if slices.Contains(notes, "object") {
		s = orNull(&jsonschema.Schema{Type: "object"})
	}
	switch {
	case slices.Contains(notes, "nullable"):
		orNull(s)
	case slices.Contains(notes, "required"):
		notNull(s)
	case !omitted || slices.Contains(notes, "object"):
	case field.Type.Kind() == reflect.Pointer:
		s = r.schema(field.Type.Elem()) // nil is left out, but what it points to may still be null
	default:
		notNull(s)
	}
	s.Description = cmp.Or(field.Tag.Get("jsonschema"), s.Description)
	return s
}

// isNullable is also true of a schema with no type, which allows any value.
func isNullable(s *jsonschema.Schema) bool { return s.Type == "" }

func orNull(s *jsonschema.Schema) *jsonschema.Schema {
	if !isNullable(s) {
		s.Type, s.Types = "", []string{s.Type, "null"}
	}
	return s
}

func notNull(s *jsonschema.Schema) *jsonschema.Schema {
	if s.Types != nil {
		s.Type, s.Types = s.Types[0], nil
	}
	return s
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
