package devices

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The list has over 35,000 rows, so a shorter one has been cut off.
const fewestListedDevices = 10_000

var deviceListHeader = []string{"Retail Branding", "Marketing Name", "Device", "Model"}

// ReadGoogleList returns the name of each model in Google's list, by the model in lower case.
func ReadGoogleList(file []byte) (map[string]string, error) {
	names, rows, err := readNames(file)
	if err == nil && rows < fewestListedDevices {
		return nil, fmt.Errorf("the list has only %d rows", rows)
	}
	return names, err
}

// readNames also returns how many rows the file has.
func readNames(file []byte) (map[string]string, int, error) {
	list := csv.NewReader(transform.NewReader(bytes.NewReader(file), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	list.LazyQuotes, list.FieldsPerRecord = true, -1
	if first, err := list.Read(); err != nil || !slices.Equal(first, deviceListHeader) {
		return nil, 0, errors.New("the file is not Google's list of devices")
	}
	votes, rows := map[string]map[string]int{}, 0
	for ; ; rows++ {
		row, err := list.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, 0, err
		}
		if len(row) != len(deviceListHeader) {
			continue
		}
		if name, model := strings.TrimSpace(row[1]), strings.ToLower(strings.TrimSpace(row[3])); name != "" {
			if votes[model] == nil {
				votes[model] = map[string]int{}
			}
			votes[model][name]++
		}
	}
	names := map[string]string{}
	for model, counts := range votes {
		// A model can be sold under several names: the commonest wins, then the first in order.
		names[model] = slices.MinFunc(slices.Collect(maps.Keys(counts)), func(a, b string) int {
			return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
		})
	}
	return names, rows, nil
}
