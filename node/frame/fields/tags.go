package fields

import (
	"reflect"
	"regexp"
	"strings"
)

var onlyWords = regexp.MustCompile(`^\w+(\|\w+)*$`)

// ChoicesOf returns the words that a field's match tag lists, or nil if it has none or is any other pattern.
func ChoicesOf(field reflect.StructField) []string {
	pattern := strings.TrimPrefix(field.Tag.Get("match"), "(?i)")
	if !onlyWords.MatchString(pattern) {
		return nil
	}
	return strings.Split(pattern, "|")
}

// ChoicesIn is ChoicesOf for the field that T reads from a JSON key.
func ChoicesIn[T any](key string) []string {
	t := reflect.TypeFor[T]()
	for _, rule := range rulesOf(t) {
		if rule.key == key {
			return ChoicesOf(t.FieldByIndex(rule.index))
		}
	}
	panic(t.String() + " has no key " + key)
}

// RangeOf returns the bounds in a field's range tag, which are equal if it has none.
func RangeOf(field reflect.StructField) (low, high float64) {
	scanTag(field, "range", "%g,%g", &low, &high)
	return low, high
}
