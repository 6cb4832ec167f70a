package fields

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"tapline/storage"
)

// Lenient reads what a device reports. A value of the wrong type or outside its
// tag's rule is left out, so one bad field never loses the report. Strings are
// trimmed. Beside its `json` tag, a field can have:
//
//	cut:"64"            keep this many characters
//	match:"[a-z]+"      the whole string must match
//	range:"-840,840"    the number's bounds
//	identifier:""       all zeros is no value; see Identifier
func Lenient[T any](body Object) T { return LenientNoting[T](body, nil) }

// Dropped is told of a value that was left out. The problem is worded to follow the field's name.
type Dropped func(field, problem string)

// LenientNoting is Lenient, and tells dropped, which may be nil, of each value that it leaves out.
func LenientNoting[T any](body Object, dropped Dropped) T {
	var result T
	target := reflect.ValueOf(&result).Elem()
	for _, rule := range rulesOf(target.Type()) {
		if !body.Has(rule.key) {
			continue
		}
		field := target.FieldByIndex(rule.index)
		err := json.Unmarshal(withoutZeroFraction(body[rule.key]), field.Addr().Interface())
		if err == nil && rule.apply(reflect.Indirect(field)) {
			continue
		}
		field.SetZero()
		if dropped != nil {
			dropped(rule.key, rule.problem(err)+", and was dropped")
		}
	}
	return result
}

var zeroFraction = regexp.MustCompile(`^(-?\d+)\.0+$`)

// Dart and Python write a whole number as 2.0 if they hold it as a float.
func withoutZeroFraction(value json.RawMessage) json.RawMessage {
	if whole := zeroFraction.FindSubmatch(value); whole != nil {
		return whole[1]
	}
	return value
}

type rule struct {
	key       string
	index     []int
	cut       int
	isID      bool
	pattern   string
	match     *regexp.Regexp
	low, high float64
}

var rulesByType sync.Map // reflect.Type to []rule

func rulesOf(t reflect.Type) []rule {
	if known, ok := rulesByType.Load(t); ok {
		return known.([]rule)
	}
	var rules []rule
	for _, field := range reflect.VisibleFields(t) {
		r := rule{index: field.Index}
		if r.key, _, _ = strings.Cut(field.Tag.Get("json"), ","); r.key == "" {
			continue
		}
		_, r.isID = field.Tag.Lookup("identifier")
		scanTag(field, "cut", "%d", &r.cut)
		r.low, r.high = RangeOf(field)
		if r.pattern = field.Tag.Get("match"); r.pattern != "" {
			r.match = regexp.MustCompile("^(?:" + r.pattern + ")$")
		}
		rules = append(rules, r)
	}
	rulesByType.Store(t, rules)
	return rules
}

func scanTag(field reflect.StructField, name, format string, into ...any) {
	if text, ok := field.Tag.Lookup(name); ok {
		if _, err := fmt.Sscanf(text, format, into...); err != nil {
			panic(fmt.Sprintf("the %s tag of %s: %v", name, field.Name, err))
		}
	}
}

// problem says why a value was left out: it did not decode, or else it broke the rule.
func (r rule) problem(decoding error) string {
	switch {
	case decoding != nil:
		return storage.Cut(explain(decoding), 160) // it can quote a number of any length
	case r.match != nil:
		return "must match " + r.pattern
	}
	return fmt.Sprintf("must be from %.0f to %.0f", r.low, r.high)
}

func (r rule) apply(value reflect.Value) (ok bool) {
	switch {
	case value.Kind() == reflect.String:
		value.SetString(strings.TrimSpace(value.String()))
		if r.cut > 0 {
			value.SetString(storage.Cut(value.String(), r.cut))
		}
		if r.isID {
			value.SetString(Identifier(value.String()))
		}
		return r.match == nil || r.match.MatchString(value.String())
	case r.low < r.high:
		number := value.Convert(reflect.TypeFor[float64]()).Float()
		return r.low <= number && number <= r.high
	}
	return true
}
