package openapi

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"tapline/node/frame/api/glossary"
	"tapline/node/frame/fields"
)

// chooser is a struct that gives its own fields' closed sets, by their JSON names. Nil says that a field has none.
type chooser interface{ Choices() map[string][]string }

// explain adds what a field means, and which values it takes. What the field itself says comes before the glossary.
func (r reflector) explain(s *jsonschema.Schema, name string, field reflect.StructField) {
	s.Description = cmp.Or(field.Tag.Get("jsonschema"), r.lookUp(name), s.Description)
	if cut := field.Tag.Get("cut"); cut != "" && r.request && s.Description != "" {
		s.Description = fmt.Sprintf("%s. Cut to %s characters.", strings.TrimSuffix(s.Description, "."), cut)
	}
	if low, high := fields.RangeOf(field); low < high {
		s.Minimum, s.Maximum = &low, &high
	}
	limitTo(cmp.Or(s.Items, s), r.choices(name, field))
}

// lookUp is brief without a document, where one struct is written out for every tool that takes it.
func (r reflector) lookUp(name string) string {
	text := glossary.Describe(r.component(), name)
	first, _, more := strings.Cut(text, ". ")
	switch {
	case r.document == nil && r.nested:
		return ""
	case r.document == nil && more:
		return first + "."
	}
	return text
}

func (r reflector) choices(name string, field reflect.StructField) []string {
	if matched := fields.ChoicesOf(field); matched != nil || r.owner == nil {
		return matched
	}
	if owner, ok := reflect.Zero(r.owner).Interface().(chooser); ok {
		if own, said := owner.Choices()[name]; said {
			return own
		}
	}
	return glossary.ChoicesOf(r.component(), name)
}

// limitTo lists null too where it is allowed, since an enum overrules a type.
func limitTo(s *jsonschema.Schema, values []string) *jsonschema.Schema {
	for _, value := range values {
		s.Enum = append(s.Enum, value)
	}
	if s.Enum != nil && isNullable(s) {
		s.Enum = append(s.Enum, nil)
	}
	return s
}
