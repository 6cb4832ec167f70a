package fields

import (
	"tapline/node/frame/refusal"
	"tapline/storage"
)

const (
	// MaxDepth keeps stored JSON readable by any parser, also inside a page of an export.
	MaxDepth = 100
	// Decoded, a list of tiny values takes a hundred times its size in memory.
	maxValues  = 100_000
	valueBytes = 128
	// This holds for a lenient body too, whose values are not counted.
	maxKeys = 10_000
)

// CheckShape refuses a body that would be costly to decode, without decoding it.
func CheckShape(body []byte) error {
	switch shape := measure(body); {
	case shape.depth > MaxDepth:
		return refusal.Invalid("The body is nested more than %d deep", MaxDepth)
	case shape.values > maxValues:
		return refusal.Invalid("The body holds more than %d values", maxValues)
	}
	return nil
}

// MemoryToParse is about what handling a body takes, beside the body itself.
func MemoryToParse(body []byte) int {
	return 3*len(body) + valueBytes*min(measure(body).values, maxValues)
}

// TooDeep reports whether a value is nested more than MaxDepth deep.
func TooDeep(value storage.JSON) bool { return measure(value).depth > MaxDepth }

// shape counts the members of lists and objects, and one for each that is empty.
type shape struct {
	depth, values int
	keys          int // of the outermost object
}

func measure[T ~string | ~[]byte](text T) (s shape) {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '[' || c == '{':
			depth++
			s.depth, s.values = max(s.depth, depth), s.values+1
		case c == ']' || c == '}':
			depth--
		case c == ',':
			s.values++
		case c == ':' && depth == 1:
			s.keys++
		}
	}
	return s
}
