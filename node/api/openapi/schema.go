package openapi

import (
	"cmp"
	"encoding"
	"encoding/json"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"tapline/storage"
)

var anyValue = Schema{Nullable: true}

// The types whose JSON is not that of their kind.
var special = map[reflect.Type]Schema{
	reflect.TypeFor[storage.Text](): {Type: "string", Nullable: true},
	reflect.TypeFor[storage.Time](): {Type: "string", Format: "date-time", Nullable: true},
	reflect.TypeFor[time.Time]():    {Type: "string", Format: "date-time"},
	reflect.TypeFor[json.Number]():  {Type: "number"},
	reflect.TypeFor[[]byte]():       {Type: "string", Format: "byte", Nullable: true},
}

// ResponseSchema describes what encoding/json makes of values of v's type. A
// list or a map is never null. A field's `openapi` tag can hold:
//
//	nullable   it can be null after all
//	required   it is never null, and a request must send it
//	object     its free-form JSON is an object
func (d *Document) ResponseSchema(v any) Schema { return reflector{d, false}.schema(reflect.TypeOf(v)) }

// RequestSchema is ResponseSchema for a body whose keys may be left out. The
// type must not contain itself.
func (d *Document) RequestSchema(v any) Schema { return reflector{d, true}.schema(reflect.TypeOf(v)) }

type reflector struct {
	*Document
	request bool
}

func (r reflector) schema(t reflect.Type) Schema {
	if known, ok := special[t]; ok {
		return known
	}
	switch value := reflect.Zero(t); {
	case t.Kind() == reflect.Pointer:
		return orNull(r.schema(t.Elem()))
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return anyValue
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) || t.Kind() == reflect.String:
		return Schema{Type: "string"}
	case t.Kind() == reflect.Bool:
		return Schema{Type: "boolean"}
	case value.CanInt() || value.CanUint():
		return Schema{Type: "integer"}
	case value.CanFloat():
		return Schema{Type: "number"}
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return Schema{Type: "array", Items: new(r.schema(t.Elem()))}
	case t.Kind() == reflect.Map:
		return Schema{Type: "object", Values: new(r.schema(t.Elem()))}
	case t.Kind() != reflect.Struct:
		return anyValue
	case r.request || t.Name() == "":
		return r.object(t)
	}
	return r.reference(t)
}

func orNull(s Schema) Schema {
	if s.Ref != "" {
		s = Schema{Type: "object", AllOf: []Schema{s}} // a reference can have no siblings
	}
	s.Nullable = true
	return s
}

var qualifiers = regexp.MustCompile(`[\w./-]*\.|\W`)

func (r reflector) reference(t reflect.Type) Schema {
	name, known := r.names[t]
	if !known {
		generic, arguments, _ := strings.Cut(t.Name(), "[")
		name = qualifiers.ReplaceAllString(arguments, "") + generic // Page[linkapi.Link] is LinkPage
		if _, taken := r.Components.Schemas[name]; taken {
			name = path.Base(t.PkgPath()) + "." + name
		}
		r.names[t], r.Components.Schemas[name] = name, Schema{} // its fields may lead back here
		r.Components.Schemas[name] = r.object(t)
	}
	return Schema{Ref: "#/components/schemas/" + name}
}

func (r reflector) object(t reflect.Type) Schema {
	object := Schema{Type: "object", Properties: map[string]Schema{}}
	r.addFields(&object, t, false)
	return object
}

// addFields takes embedded structs last, since an outer field hides theirs. The
// fields of one that is embedded by pointer are conditional.
func (r reflector) addFields(object *Schema, t reflect.Type, conditional bool) {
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
			object.Properties[name] = r.property(field.Type, omitted, notes)
			if r.request && slices.Contains(notes, "required") || !r.request && !omitted && !conditional {
				object.Required = append(object.Required, name)
			}
		}
	}
	for _, inner := range embedded {
		r.addFields(object, pointee(inner), conditional || inner.Kind() == reflect.Pointer)
	}
}

func (r reflector) property(t reflect.Type, omitted bool, notes []string) Schema {
	s := r.schema(t)
	switch {
	case slices.Contains(notes, "nullable"):
		s = orNull(s)
	case slices.Contains(notes, "required"):
		s.Nullable = false
	case omitted && t.Kind() == reflect.Pointer:
		s = r.schema(t.Elem()) // nil is left out, but what it points to may still be null
	case omitted && s.Type != "":
		s.Nullable = false
	}
	if slices.Contains(notes, "object") {
		s.Type = "object"
	}
	return s
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
