package openapi

import "github.com/google/jsonschema-go/jsonschema"

// respell turns a JSON Schema into OpenAPI 3.0's dialect, in place. That has no
// type for null, and allows nothing beside a reference. A schema with no type allows null as it is.
func respell(s *jsonschema.Schema) *jsonschema.Schema {
	if s == nil {
		return nil
	}
	nullable := s.Types != nil
	if nullable {
		notNull(s).Extra = map[string]any{"nullable": true}
	} else if s.Ref != "" {
		s.Type = ""
	}
	if s.Ref != "" && (nullable || s.Description != "") {
		s.AllOf, s.Ref = []*jsonschema.Schema{{Ref: s.Ref}}, ""
	}
	for _, alternative := range s.AnyOf {
		respell(alternative)
	}
	respell(s.Items)
	respell(s.AdditionalProperties)
	for _, property := range s.Properties {
		respell(property)
	}
	return s
}
