package memo

import "reflect"

// Size is the memory that a value takes, with all that it points to. It follows
// the type, so a field that is added later counts too. Strings that share their
// bytes count each, which errs on the high side.
func Size[T any](value T) int {
	return weigher{}.behind(reflect.ValueOf(&value))
}

// weigher holds the pointers that it has followed.
type weigher map[uintptr]bool

// behind is what v points to, without v itself.
func (seen weigher) behind(v reflect.Value) (bytes int) {
	switch v.Kind() {
	case reflect.String:
		return allocated(v.Len())
	case reflect.Pointer:
		if v.IsNil() || seen[v.Pointer()] {
			return 0
		}
		seen[v.Pointer()] = true
		return seen.whole(v.Elem())
	case reflect.Interface:
		if !v.IsNil() {
			return seen.whole(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += seen.behind(v.Field(i))
		}
	case reflect.Slice:
		bytes = allocated(v.Cap() * int(v.Type().Elem().Size()))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			bytes += seen.behind(v.Index(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			bytes += entryOverhead + seen.whole(key) + seen.whole(value)
		}
	default:
	}
	return bytes
}

func (seen weigher) whole(v reflect.Value) int {
	return allocated(int(v.Type().Size())) + seen.behind(v)
}

// allocated allows for Go's size classes, which waste up to an eighth.
func allocated(bytes int) int { return (bytes + bytes/8 + 7) &^ 7 }
