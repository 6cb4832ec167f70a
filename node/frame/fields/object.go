// Package fields reads JSON request bodies into typed structs: strictly for
// what people configure, and leniently for what devices report.
package fields

import (
	"bytes"
	"encoding/json"
	"errors"

	"tapline/node/frame/refusal"
)

// Object is a JSON object whose values are not decoded yet.
type Object map[string]json.RawMessage

var errManyKeys = refusal.Invalid("An object can hold at most %d keys", maxKeys)

// UnmarshalJSON refuses so many keys that the map would dwarf the text.
func (o *Object) UnmarshalJSON(text []byte) error {
	if len(text) > maxKeys && measure(text).keys > maxKeys {
		return errManyKeys
	}
	return json.Unmarshal(text, (*map[string]json.RawMessage)(o))
}

// Parse reads a request's body. An empty one is an object with no keys.
func Parse(body []byte) (Object, error) {
	object := Object{}
	if len(bytes.TrimSpace(body)) == 0 {
		return object, nil
	}
	if err := object.UnmarshalJSON(body); errors.Is(err, errManyKeys) {
		return nil, err
	} else if err != nil || object == nil {
		return nil, refusal.Invalid("Invalid JSON body")
	}
	return object, nil
}

// Has reports whether key was sent with a value other than null or "".
func (o Object) Has(key string) bool {
	value := string(o[key])
	return value != "" && value != "null" && value != `""`
}
