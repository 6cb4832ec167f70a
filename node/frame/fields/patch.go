package fields

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
)

// Patch returns current with the keys of body applied. An absent key keeps its
// value, and null or "" takes the one in defaults. Keys that T lacks are
// ignored, and a value of the wrong type goes to check. No field of T may be
// omitempty.
func Patch[T any](check *Check, current, defaults T, body Object) T {
	var known Object
	encoded, err := json.Marshal(current)
	if err == nil {
		err = json.Unmarshal(encoded, &known)
	}
	if err != nil {
		panic(err) // T is a struct of plain values
	}
	for _, key := range slices.Sorted(maps.Keys(known)) {
		if sent, ok := body[key]; ok {
			known[key] = sent
		}
		if !known.Has(key) {
			continue
		}
		if err := json.Unmarshal([]byte(`{"`+key+`":`+string(known[key])+`}`), &defaults); err != nil {
			check.Fail(key, explain(err))
		}
	}
	return defaults
}

// Strict reads body into a new T, as Patch does.
func Strict[T any](check *Check, body Object) T {
	var zero T
	return Patch(check, zero, zero, body)
}

func explain(err error) string {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return "is not valid: " + err.Error()
	}
	wanted := map[reflect.Kind]string{
		reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Float64: "a number",
		reflect.Int: "a whole number", reflect.Int64: "a whole number", reflect.Struct: "an object", reflect.Map: "an object",
	}[mismatch.Type.Kind()]
	return "has the wrong type: expected " + wanted + ", got " + mismatch.Value
}
