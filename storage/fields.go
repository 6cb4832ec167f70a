package storage

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// field is a struct field with a `db:"column"` tag. With `db:"column,json"` it
// is stored as JSON text, and as NULL when it is zero or empty.
type field struct {
	column string
	index  []int
	asJSON bool
}

// fieldList holds the tagged fields of a struct, embedded ones included. It is
// empty for any other type.
type fieldList struct {
	ordered  []field
	byColumn map[string]field
}

var (
	fieldLists sync.Map // reflect.Type to fieldList
	textType   = reflect.TypeFor[Text]()
)

func fieldsOf(t reflect.Type) fieldList {
	if known, ok := fieldLists.Load(t); ok {
		return known.(fieldList)
	}
	list := fieldList{byColumn: map[string]field{}}
	if t.Kind() == reflect.Struct {
		for _, member := range reflect.VisibleFields(t) {
			if column, option, _ := strings.Cut(member.Tag.Get("db"), ","); column != "" {
				list.byColumn[column] = field{column, member.Index, option == "json"}
				list.ordered = append(list.ordered, list.byColumn[column])
			}
		}
	}
	fieldLists.Store(t, list)
	return list
}

func (l fieldList) scan(item reflect.Value, columns []string, row []driver.Value) error {
	if len(l.ordered) == 0 {
		return assign(item, row[0])
	}
	for i, column := range columns {
		f, ok := l.byColumn[column]
		if !ok || row[i] == nil {
			continue
		}
		if err := f.set(item, row[i]); err != nil {
			return fmt.Errorf("column %s: %w", column, err)
		}
	}
	return nil
}

func (f field) set(item reflect.Value, value driver.Value) error {
	target := item.FieldByIndex(f.index)
	if text, ok := value.(string); ok && f.asJSON {
		return json.Unmarshal([]byte(text), target.Addr().Interface())
	}
	return assign(target, value)
}

func (f field) get(item reflect.Value) (any, error) {
	source := item.FieldByIndex(f.index)
	switch {
	case source.Type() == textType: // most of a tap's values; boxing them twice shows in profiles
		return nullIfZero(source.String()), nil
	case source.Kind() == reflect.Pointer && source.IsNil():
		return nil, nil
	case !f.asJSON:
		return bindableValue(source.Interface())
	}
	if source.IsZero() || source.Kind() == reflect.Slice && source.Len() == 0 {
		return nil, nil
	}
	text, err := json.Marshal(source.Interface())
	return string(text), err
}

// assign stores a column's value in target. NULL leaves the zero value.
func assign(target reflect.Value, value driver.Value) error {
	if value == nil {
		return nil
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	source := reflect.ValueOf(value)
	switch {
	case target.Kind() == reflect.Bool && source.CanInt():
		target.SetBool(source.Int() != 0)
	// Go would convert a number to the character with that code.
	case source.CanConvert(target.Type()) && (target.Kind() != reflect.String || !source.CanInt()):
		target.Set(source.Convert(target.Type()))
	default:
		return fmt.Errorf("cannot read %T into %s", value, target.Type())
	}
	return nil
}
