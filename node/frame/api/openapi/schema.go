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

	"tapline/node/frame/api/glossary"
	"tapline/storage"
	"tapline/storage/money"
)

// A schema with no keyword is written as `true`, which OpenAPI 3.0 and some MCP clients refuse.
const anyValueDescription = "Any JSON value."

// The types whose JSON is not that of their kind.
var special = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[storage.Text](): orNull(&jsonschema.Schema{Type: "string"}),
	reflect.TypeFor[storage.Time](): orNull(&jsonschema.Schema{Type: "string", Format: "date-time"}),
	reflect.TypeFor[time.Time]():    {Type: "string", Format: "date-time"},
	reflect.TypeFor[json.Number]():  {Type: "number"},
	reflect.TypeFor[money.Amount](): {Type: "number", Format: "double"},
	reflect.TypeFor[[]byte]():       orNull(&jsonschema.Schema{Type: "string", Format: "byte"}),
}

// Without these, a generated client takes 32 bits.
var wideFormats = map[reflect.Kind]string{reflect.Int64: "int64", reflect.Float64: "double"}

// InputSchema is the JSON Schema of a request's body, whose keys may be left
// out. It has no references, so the type must not contain itself, and its descriptions are brief.
func InputSchema(v any) *jsonschema.Schema { return reflector{request: true}.schema(reflect.TypeOf(v)) }

// keyed is a type that writes its own JSON object. It gives a field for each key that it may write.
type keyed interface {
	JSONKeys() map[string]reflect.StructField
}

// reflector describes what encoding/json makes of a type. A list or a map is
// never null. A field's `openapi` tag can hold:
//
//	nullable   it can be null after all
//	required   it is never null, and a request must send it
//	object     its free-form JSON is an object
//
// It walks the type itself, because jsonschema.ForType makes no references,
// does not see a MarshalJSON method, and embeds by Go's rules and not JSON's.
type reflector struct {
	document *Document // holds the named structs; with nil they are written in place
	request  bool
	owner    reflect.Type // the named struct whose fields are being described, if any
	nested   bool         // it is inside another
}

func (r reflector) schema(t reflect.Type) *jsonschema.Schema {
	switch kind := t.Kind(); {
	case special[t] != nil:
		return special[t].CloneSchemas()
	case kind == reflect.Pointer:
		return orNull(r.schema(t.Elem()))
	case t.Implements(reflect.TypeFor[keyed]()):
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return &jsonschema.Schema{Description: anyValueDescription}
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return &jsonschema.Schema{Type: "string"}
	case kind == reflect.Slice || kind == reflect.Array:
		return &jsonschema.Schema{Type: "array", Items: r.schema(t.Elem())}
	case kind == reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: r.schema(t.Elem())}
	case kind != reflect.Struct:
		return r.scalar(t)
	}
	if r.document == nil || t.Name() == "" {
		return r.object(t)
	}
	return r.document.reference(r, t)
}

// scalar leaves out the range of a Go integer, which is not the API's.
func (r reflector) scalar(t reflect.Type) *jsonschema.Schema {
	inferred, err := jsonschema.ForType(t, nil)
	if err != nil || inferred.Type == "" {
		return &jsonschema.Schema{Description: anyValueDescription}
	}
	s := &jsonschema.Schema{Type: inferred.Type}
	if r.document != nil {
		s.Format = wideFormats[t.Kind()]
	}
	return s
}

func (r reflector) object(t reflect.Type) *jsonschema.Schema {
	object := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	if t.Name() != "" {
		r.owner, r.nested = t, r.owner != nil
	}
	if own, ok := reflect.Zero(t).Interface().(keyed); ok {
		for name, field := range own.JSONKeys() {
			object.Properties[name] = r.property(name, field, false, nil)
		}
		return object
	}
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
			object.Properties[name] = r.property(name, field, omitted, notes)
			required := !omitted && !conditional
			if r.request {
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

func (r reflector) property(name string, field reflect.StructField, omitted bool, notes []string) *jsonschema.Schema {
	shape := glossary.Shapes[r.component()+"."+name]
	alternatives, varies := shape.(glossary.AnyOf)
	if shape != nil && !varies {
		field.Type, notes = reflect.TypeOf(shape), nil
	}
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
	for _, alternative := range alternatives {
		s.AnyOf = append(s.AnyOf, r.schema(reflect.TypeOf(alternative)))
	}
	r.explain(s, name, field)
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
