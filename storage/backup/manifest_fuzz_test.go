package backup

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"testing"
)

// manifestTexts is a bucket that has only manifests, by folder.
type manifestTexts struct {
	bucket
	texts map[string][]byte
}

func (b manifestTexts) folders(context.Context) ([]string, error) {
	return slices.Sorted(maps.Keys(b.texts)), nil
}

func (b manifestTexts) readManifest(_ context.Context, folder string) ([]byte, error) {
	return b.texts[folder], nil
}

func FuzzTheNewestManifestIsChosenOrTheBucketRefused(f *testing.F) {
	const sound = `{"node_id":"x","generation":2,"applied_index":7,"key_check":"k","updated_at":"2027-01-15T08:00:00Z"}`
	for _, other := range []string{`{"generation":3,"applied_index":1,"key_check":"z"}`, `{"generation":9}`, sound[:30], "null"} {
		f.Add([]byte(sound), []byte(other))
	}
	f.Fuzz(func(t *testing.T, own, other []byte) {
		all, err := readManifests(t.Context(), manifestTexts{texts: map[string][]byte{"own": own, "other": other}}, "k", "own")
		if err != nil {
			return
		}
		if !json.Valid(other) {
			t.Error("another node's damaged manifest was passed over")
		}
		newest, found := all.Newest()
		for _, m := range all {
			newer := m.Generation > newest.Generation || m.Generation == newest.Generation && m.Index > newest.Index
			if m.NodeID != "own" && m.NodeID != "other" || m.Index > 0 && (!found || newer || newest.KeyCheck != "k") {
				t.Errorf("%+v was chosen beside %+v", newest, m)
			}
		}
	})
}
