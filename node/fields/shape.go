package fields

import (
	"tapline/node/refusal"
	"tapline/storage"
)

const (
	// MaxDepth keeps stored JSON readable by any parser, also inside a page of an export.
	MaxDepth = 100
	// Decoded, a list of tiny values takes a hundred times its size in memory.
	maxValues = 100_000
)

// CheckShape refuses a body that would be costly to decode, without decoding it.
func CheckShape(body []byte) error {
	switch depth, values := measure(body); {
	case depth > MaxDepth:
		return refusal.Invalid("The body is nested more than %d deep", MaxDepth)
	case values > maxValues:
		return refusal.Invalid("The body holds more than %d values", maxValues)
	}
	return nil
}

// TooDeep reports whether a value is nested more than MaxDepth deep.
func TooDeep(value storage.JSON) bool {
	depth, _ := measure(value)
	return depth > MaxDepth
}

// measure counts the members of lists and objects, and one for each that is empty.
func measure[T ~string | ~[]byte](text T) (deepest, values int) {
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
			deepest, values = max(deepest, depth), values+1
		case c == ']' || c == '}':
			depth--
		case c == ',':
			values++
		}
	}
	return deepest, values
}
