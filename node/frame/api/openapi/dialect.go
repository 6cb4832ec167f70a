package openapi

import "github.com/google/jsonschema-go/jsonschema"

// respell turns a JSON Schema into OpenAPI 3.0's dialect, in place. That has no
// type for null, and allows nothing beside a reference.
func respell(s *jsonschema.Schema) *jsonschema.Schema {
	if s == nil {
		return nil
	}
	if isNullable(s) {
		notNull(s).Extra = map[string]any{"nullable": true}
		if s.Ref != "" {
			s.AllOf, s.Ref = []*jsonschema.Schema{{Ref: s.Ref}}, ""
		}
	} else if s.Ref != "" {
		s.Type = ""
	}
	if s.Description == anyValueDescription {
		s.Description = ""
	}
	respell(s.Items)
	respell(s.AdditionalProperties)
	for _, property := range s.Properties {
		respell(property)
	}
	return s
}
