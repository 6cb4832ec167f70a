package openapi

import (
	"encoding/json"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"tapline/node/frame/api/glossary"
	"tapline/node/frame/fields"
)

// Text is the schema of a parameter that takes any text.
func Text() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }

// Formatted is text in one of JSON Schema's formats, such as date.
func Formatted(format string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Format: format}
}

// Flag is true or false.
func Flag() *jsonschema.Schema { return &jsonschema.Schema{Type: "boolean"} }

// Choice is one of some values.
func Choice[T ~string](values ...T) *jsonschema.Schema {
	return limitTo(Text(), glossary.Strings(values...))
}

// List is several items, which a query gives by repeating its key.
func List(item *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "array", Items: item}
}

// Number is a whole number within bounds.
func Number(least, most, usual int) *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "integer", Minimum: new(float64(least)), Maximum: new(float64(most)),
		Default: json.RawMessage(strconv.Itoa(usual)),
	}
}

// Count is what a limit allows.
func Count(limit fields.Limit) *jsonschema.Schema { return Number(1, limit.Most, limit.Usual) }
