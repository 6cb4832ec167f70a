package storage

import (
	"bytes"
	"cmp"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Cut trims text and keeps its first limit characters.
func Cut(text string, limit int) string {
	text = strings.TrimSpace(text)
	if len(text) <= limit {
		return text
	}
	for offset := range text {
		if limit--; limit < 0 {
			return text[:offset]
		}
	}
	return text
}

// Text is a nullable string: empty is NULL in SQL and null in JSON.
type Text string

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(t))
}

// Time is Unix milliseconds. Zero is NULL in SQL and null in JSON.
type Time int64

// At converts t.
func At(t time.Time) Time { return Time(t.UnixMilli()) }

// UTC converts back.
func (t Time) UTC() time.Time { return time.UnixMilli(int64(t)).UTC() }

// Add returns the time d later.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Milliseconds()) }

// Sub returns the time from earlier to t.
func (t Time) Sub(earlier Time) time.Duration { return time.Duration(t-earlier) * time.Millisecond }

// String is the API's form: UTC with exactly three decimals.
func (t Time) String() string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) {
	if t == 0 {
		return []byte("null"), nil
	}
	return json.Marshal(t.String())
}

// UnmarshalJSON reads ISO 8601. A time with no zone, or a bare date, is in UTC.
func (t *Time) UnmarshalJSON(data []byte) error {
	var text string
	if err := json.Unmarshal(data, &text); err != nil || text == "" {
		*t = 0
		return err
	}
	parsed, err := ParseTime(text)
	*t = parsed
	return err
}

// ParseTime reads ISO 8601, as UnmarshalJSON does.
func ParseTime(text string) (Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		// An offset can move a time out of the years that String can write.
		if parsed, err := time.Parse(layout, text); err == nil && parsed.UTC().Year() >= 1 && parsed.UTC().Year() <= 9999 {
			return cmp.Or(At(parsed), 1), nil // zero would mean no time at all
		}
	}
	return 0, errors.New("expected an ISO 8601 time such as 2027-01-15T08:00:00Z")
}

// JSON is a JSON value kept as its text. Empty is NULL in SQL and null in JSON.
type JSON string

// MarshalJSON implements json.Marshaler.
func (j JSON) MarshalJSON() ([]byte, error) {
	if j == "" {
		return []byte("null"), nil
	}
	return []byte(j), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (j *JSON) UnmarshalJSON(data []byte) error {
	var compact bytes.Buffer
	err := json.Compact(&compact, data)
	if *j = JSON(compact.String()); *j == "null" {
		*j = ""
	}
	return err
}

// NewID returns a UUID that sorts by time, which keeps its indexes local.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

// List binds many values as one, for `IN (SELECT value FROM json_each(?))`.
func List[T ~string | ~int64 | ~[2]int64 | ~[4]int64](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...)) // strings and integers always encode
	return string(text)
}

func bindable(args []any) ([]any, error) {
	values := make([]any, len(args))
	for i, arg := range args {
		var err error
		if values[i], err = bindableValue(arg); err != nil {
			return nil, fmt.Errorf("value %d: %w", i+1, err)
		}
	}
	return values, nil
}

// bindableValue reduces arg to one of SQLite's five types, so that the log
// holds exactly what was bound.
func bindableValue(arg any) (any, error) {
	switch v := arg.(type) {
	case nil, int64, float64, string:
		return arg, nil
	case Text:
		return nullIfZero(string(v)), nil
	case JSON:
		return nullIfZero(string(v)), nil
	case Time:
		return nullIfZero(int64(v)), nil
	case []byte:
		if v == nil {
			return nil, nil
		}
		return bytes.Clone(v), nil // the caller may reuse it before the entry is encoded
	case bool:
		if v {
			return int64(1), nil
		}
		return int64(0), nil
	case time.Time:
		return nil, fmt.Errorf("bind a storage.Time, not a %T", arg)
	}
	plain, err := driver.DefaultParameterConverter.ConvertValue(arg)
	if err != nil {
		return nil, err
	}
	return bindableValue(plain)
}

func nullIfZero[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
