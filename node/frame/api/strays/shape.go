package strays

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"tapline/node/frame/api/openapi"
)

// shape is an object of a request, or a list of them.
type shape struct {
	fields   map[string]*shape // nil for a value that has no fields of ours
	readOnly map[string]bool   // what the same object also has in an answer
	items    *shape
}

var shapes sync.Map // by the types of a request and its response

// shapeOf takes the fields from the schemas, so that the published ones are those that are known.
func shapeOf(request, response any) *shape {
	types := [2]reflect.Type{reflect.TypeOf(request), reflect.TypeOf(response)}
	if known, ok := shapes.Load(types); ok {
		return known.(*shape)
	}
	made := objectShape(openapi.InputSchema(request), objectsIn(openapi.InputSchema(response)))
	shapes.Store(types, made)
	return made
}

func objectShape(schema *jsonschema.Schema, answered []*jsonschema.Schema) *shape {
	made := &shape{fields: map[string]*shape{}, readOnly: map[string]bool{}}
	for key, property := range schema.Properties {
		made.fields[key] = valueShape(property, answered)
	}
	for key := range mostAlike(schema, answered) {
		if schema.Properties[key] == nil {
			made.readOnly[key] = true
		}
	}
	return made
}

func valueShape(schema *jsonschema.Schema, answered []*jsonschema.Schema) *shape {
	switch {
	case schema.Properties != nil:
		return objectShape(schema, answered)
	case schema.Items != nil && schema.Items.Properties != nil:
		return &shape{items: objectShape(schema.Items, answered)}
	}
	return nil
}

// objectsIn lists the objects that a schema holds, outermost first.
func objectsIn(schema *jsonschema.Schema) []*jsonschema.Schema {
	if schema.Items != nil {
		return objectsIn(schema.Items)
	}
	objects := []*jsonschema.Schema{schema}
	for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
		objects = append(objects, objectsIn(schema.Properties[key])...)
	}
	return objects
}

// mostAlike returns the properties of the answered object that has most of a request's, and at least half of them.
func mostAlike(request *jsonschema.Schema, answered []*jsonschema.Schema) (properties map[string]*jsonschema.Schema) {
	best := (len(request.Properties) - 1) / 2
	for _, object := range answered {
		shared := 0
		for key := range request.Properties {
			if object.Properties[key] != nil {
				shared++
			}
		}
		if shared > best {
			best, properties = shared, object.Properties
		}
	}
	return properties
}
