package branchlink

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"unicode"

	"tapline/storage"
)

// decode returns nil for what is no JSON. It keeps numbers as they were written, since an id can outgrow a float.
func decode(text []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return nil
	}
	return value
}

func object(text storage.JSON) Keys {
	keys, _ := decode([]byte(text)).(Keys)
	return keys
}

// encode sorts keys, so that equal values have one text.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return bytes.TrimSpace(text.Bytes())
}

// textOf is a string or a number, and "" for anything else.
func textOf(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return string(value)
	}
	return ""
}

func textsOf(value any) (texts []string) {
	list, _ := value.([]any)
	for _, item := range list {
		if text := textOf(item); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// seconds is 0 for what the SDKs could not read back as an int.
func seconds(text string) int64 {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil && number > 0 && number <= math.MaxInt32 {
		return number
	}
	return 0
}

func depth(value any) (deepest int) {
	switch value := value.(type) {
	case Keys:
		for _, inner := range value {
			deepest = max(deepest, depth(inner))
		}
	case []any:
		for _, inner := range value {
			deepest = max(deepest, depth(inner))
		}
	default:
		return 0
	}
	return deepest + 1
}

// line makes text fit a setting of so many characters.
func line(text string, limit int) storage.Text {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return storage.Text(strings.TrimSpace(storage.Cut(strings.Join(words, " "), limit)))
}
