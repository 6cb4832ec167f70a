package fields

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"tapline/storage"
)

type fuzzedBody struct {
	Name   storage.Text `json:"name" cut:"8"`
	Code   storage.Text `json:"code" match:"[a-z]+"`
	Offset *int64       `json:"offset" range:"-840,840"`
	On     *bool        `json:"on"`
	At     storage.Time `json:"at"`
	Tags   []string     `json:"tags"`
}

func decodedDepth(value any) int {
	members, isList := value.([]any)
	if object, isObject := value.(map[string]any); isObject {
		members = slices.Collect(maps.Values(object))
	} else if !isList {
		return 0
	}
	deepest := 0
	for _, member := range members {
		deepest = max(deepest, decodedDepth(member))
	}
	return deepest + 1
}

func FuzzABodyIsMeasuredAndReadByItsRules(f *testing.F) {
	f.Add([]byte(`{"name":" pears and plums ","code":"ab","offset":120.0,"on":true,"at":"2027-01-15T08:00+05:30"}`))
	f.Add([]byte(`{"name":7,"code":"A","offset":841,"at":"0000-01-01","tags":["\"[","\\",null],"x":[{"y":[]}]}`))
	f.Add([]byte(`{"name":"\ud800é","offset":null,"at":"1970-01-01","tags":[]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var decoded any
		// A repeated key hides values from the decoder, so only its own output measures exactly.
		if json.Unmarshal(text, &decoded) == nil {
			plain, _ := json.Marshal(decoded)
			if depth := decodedDepth(decoded); measure(text).depth < depth || measure(plain).depth != depth {
				t.Errorf("it is %d deep, and measures %+v", depth, measure(text))
			}
		}
		body, err := Parse(text)
		if err != nil {
			return
		}
		lenient := Lenient[fuzzedBody](body)
		if utf8.RuneCountInString(string(lenient.Name)) > 8 || !utf8.ValidString(string(lenient.Name)) ||
			strings.Trim(string(lenient.Code), "abcdefghijklmnopqrstuvwxyz") != "" ||
			lenient.Offset != nil && (*lenient.Offset < -840 || *lenient.Offset > 840) {
			t.Errorf("%+v breaks a tag", lenient)
		}
		var check Check
		if strict := Strict[fuzzedBody](&check, body); check.Err() == nil {
			kept := Patch(&check, strict, fuzzedBody{}, Object{})
			if check.Err() != nil || !reflect.DeepEqual(kept, strict) || lenient.At != strict.At {
				t.Errorf("%+v became %+v (%v), and is leniently %+v", strict, kept, check.Err(), lenient)
			}
		}
	})
}
