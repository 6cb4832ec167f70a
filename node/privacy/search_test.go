package privacy_test

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/codec"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// has looks past case, and any depth of URL escapes.
func has(text, value string) bool {
	text, value = strings.ToLower(text), strings.ToLower(value)
	for range 4 {
		if strings.Contains(text, value) {
			return true
		}
		value = strings.ToLower(url.QueryEscape(value))
	}
	return false
}

// columnsWith reads every column of every table in the schema, and unpacks what is packed.
func (w world) columnsWith(values ...string) []string {
	w.t.Helper()
	found := map[string]bool{}
	for _, table := range nodetest.Rows[string](w.Node, `SELECT name FROM sqlite_schema WHERE type = 'table'`) {
		if err := storage.EachMap(w.DB.Reader(w.t.Context()), func(row map[string]any) error {
			for column, stored := range row {
				text := fmt.Sprint(stored)
				if blob, isBlob := stored.([]byte); isBlob {
					var unpacked any
					_ = codec.Unpack(blob, &unpacked) // most are not packed
					text = fmt.Sprintf("%s %s", blob, unpacked)
				}
				if slices.ContainsFunc(values, func(value string) bool { return has(text, value) }) {
					found[table+"."+column] = true
				}
			}
			return nil
		}, `SELECT * FROM `+table); err != nil {
			w.t.Fatal(err)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func (w world) wantGone(values ...string) {
	w.t.Helper()
	w.Settle()
	for _, value := range values {
		if columns := w.columnsWith(value); len(columns) > 0 {
			w.t.Errorf("%s is still in %s", value, columns)
		}
	}
}

// export waits for a file, and returns its job and its link.
func (w world) export(query string) (job, download string) {
	w.t.Helper()
	job = "exports/" + w.Owner.Get("export.csv?"+query).Want(202).Field("id")
	apitest.Eventually(w.t, job, func() bool { return w.Owner.Get(job).Field("status") == "done" })
	_, download, _ = strings.Cut(w.Owner.Get(job).Field("download_url"), "/api/v1/")
	return job, download
}
