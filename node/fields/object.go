// Package fields reads JSON request bodies into typed structs: strictly for
// what people configure, and leniently for what devices report.
package fields

import (
	"bytes"
	"encoding/json"

	"tapline/node/refusal"
)

// Object is a JSON object whose values are not decoded yet.
type Object map[string]json.RawMessage

// Parse reads a request's body. An empty one is an object with no keys.
func Parse(body []byte) (Object, error) {
	object := Object{}
	if len(bytes.TrimSpace(body)) > 0 && (json.Unmarshal(body, &object) != nil || object == nil) {
		return nil, refusal.Invalid("Invalid JSON body")
	}
	return object, nil
}

// Has reports whether key was sent with a value other than null or "".
func (o Object) Has(key string) bool {
	value := string(o[key])
	return value != "" && value != "null" && value != `""`
}
