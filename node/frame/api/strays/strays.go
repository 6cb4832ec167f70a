// Package strays finds the fields of a request that its route does not read.
package strays

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"tapline/node/frame/fields"
	"tapline/storage"
)

// WarningsKey is where an answer lists them.
const WarningsKey = "warnings"

const (
	// No route takes a longer list of objects.
	maxItems     = 100
	maxKeyLength = 64
)

// Find returns a sentence for each stray field of body, up to most. Request and response are zero values
// of the route's types, and answer gives the JSON that it answered. A list's stray is named at its first item.
func Find(request, response any, body fields.Object, answer func() []byte, most int) []string {
	s := search{most: most}
	s.object(shapeOf(request, response), "", body, answer)
	return s.found
}

// InQuery returns a sentence for each key of a query that is not known, up to most.
func InQuery(known []string, query url.Values, most int) (found []string) {
	for _, key := range slices.Sorted(maps.Keys(query)) {
		if len(found) < most && !slices.Contains(known, key) {
			found = append(found, ignored(key, "is not a known query parameter", known))
		}
	}
	return found
}

type search struct {
	most  int
	found []string
	named []stray
}

type stray struct {
	in  *shape
	key string
}

func (s *search) object(of *shape, path string, sent fields.Object, answer func() []byte) {
	var noted []string
	readOnly := 0
	for key := range sent {
		if nested, known := of.fields[key]; !known || nested != nil {
			noted = append(noted, key)
		}
		if of.readOnly[key] {
			readOnly++
		}
	}
	slices.Sort(noted)
	wasRead := 2*readOnly > len(of.readOnly) // and is now sent back
	var shown fields.Object
	if readOnly > 0 && answer != nil {
		shown, _ = fields.Parse(answer()) // nil shows nothing
	}
	for _, key := range noted {
		switch nested := of.fields[key]; {
		case len(s.found) >= s.most:
			return
		case nested != nil:
			s.value(nested, path+key, sent[key])
		case key == WarningsKey:
		case !of.readOnly[key]:
			s.add(of, path, key, "is not a known field")
		case wasRead && isEdited(key, sent, shown), !wasRead && !bytes.Equal(sent[key], shown[key]):
			s.add(of, path, key, "cannot be set here")
		}
	}
}

// isEdited reports whether an object came back with other text in a field. Its counts and times move by themselves.
func isEdited(key string, sent, shown fields.Object) bool {
	var before, after string
	if !shown.Has("id") || !bytes.Equal(sent["id"], shown["id"]) || strings.HasSuffix(key, "_at") {
		return false
	}
	areText := json.Unmarshal(shown[key], &before) == nil && json.Unmarshal(sent[key], &after) == nil
	return areText && before != "" && before != after
}

// value passes over what has the wrong type, which is the handler's to refuse.
func (s *search) value(of *shape, path string, sent json.RawMessage) {
	if of.items == nil {
		if object, err := fields.Parse(sent); err == nil {
			s.object(of, path+".", object, nil)
		}
		return
	}
	var items [maxItems]json.RawMessage // an array drops what does not fit
	if json.Unmarshal(sent, &items) != nil {
		return
	}
	for i := 0; i < maxItems && items[i] != nil && len(s.found) < s.most; i++ {
		s.value(of.items, fmt.Sprintf("%s[%d]", path, i), items[i])
	}
}

func (s *search) add(in *shape, path, key, problem string) {
	if slices.Contains(s.named, stray{in, key}) {
		return
	}
	s.named = append(s.named, stray{in, key})
	s.found = append(s.found, path+ignored(key, problem, slices.Sorted(maps.Keys(in.fields))))
}

func ignored(key, problem string, known []string) string {
	key = storage.Cut(key, maxKeyLength)
	warning := key + " " + problem + ", and was ignored"
	if meant := nearest(key, known); meant != "" {
		warning += "; did you mean " + meant + "?"
	}
	return warning
}
