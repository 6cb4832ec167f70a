package linkfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tapline/node/frame/table"
	"tapline/storage"
)

var (
	truths = map[string]bool{
		"true": true, "yes": true, "y": true, "1": true, "on": true,
		"wahr": true, "vrai": true, "verdadero": true, "vero": true,
		"false": false, "no": false, "n": false, "0": false,
		"off": false, "falsch": false, "faux": false, "falso": false,
	}
	formulaErrors = regexp.MustCompile(`^#(?:N/A|NV|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG)!)$`)
)

// read takes a cell that is not empty. Its error is worded to follow the value.
func (f *field) read(d *draft, cell string, order table.DateOrder) (err error) {
	if cell != "" && cell[0] == '#' && formulaErrors.MatchString(cell) {
		return errors.New("is the error of a formula; correct it in the spreadsheet")
	} else if (f.name == "slug" || f.name == "external_id") && table.IsRounded(cell) {
		return errors.New("is a long number that a spreadsheet has rounded; format the column as text, and enter it again")
	}
	switch into := f.in(d).(type) {
	case *storage.Text:
		if f.is(oneLine) {
			cell = table.OneLine(cell)
		} else if f.is(address) || f.name == "slug" {
			cell = strings.TrimFunc(cell, table.IsInvisible)
		}
		if f.name == "slug" {
			cell = table.WithoutPointZero(cell)
		}
		*into = storage.Text(cell)
	case *[]string:
		*into = readTags(cell)
	case *storage.Time:
		*into, err = table.ParseTime(cell, order)
	case **bool:
		truth, ok := truths[strings.ToLower(cell)]
		if !ok {
			return errors.New("is neither true nor false")
		}
		*into = &truth
	case *int64:
		*into, err = table.ParseCount(cell)
	default:
		decoder := json.NewDecoder(strings.NewReader(cell))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(into); err != nil {
			return fmt.Errorf("is not valid: %w", err)
		} else if decoder.InputOffset() != int64(len(cell)) {
			return errors.New("has more after its JSON")
		}
	}
	return err
}

func (f *field) write(d *draft) string {
	switch value := f.in(d).(type) {
	case *storage.Text:
		return string(*value)
	case *[]string:
		return writeTags(*value)
	case *storage.JSON:
		return string(*value)
	default:
		encoded, _ := json.Marshal(value) // plain values always encode
		return strings.TrimPrefix(string(bytes.Trim(encoded, `"`)), "null")
	}
}

const tagSeparators = ",;|\n"

// readTags takes a JSON list, as Branch and Bitly write it, or tags between separators.
func readTags(cell string) (tags []string) {
	if json.Unmarshal([]byte(cell), &tags) != nil {
		tags = strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(tagSeparators, r) })
	}
	for i, tag := range tags {
		tags[i] = strings.TrimSpace(table.OneLine(tag))
	}
	return tags
}

// writeTags falls back on JSON for tags that would not be read back as they are.
func writeTags(tags []string) string {
	cell := strings.Join(tags, ", ")
	if slices.Equal(readTags(cell), tags) {
		return cell
	}
	encoded, _ := json.Marshal(tags) // strings always encode
	return string(encoded)
}
