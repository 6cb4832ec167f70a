package reports

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/accounts"
)

func FuzzAQueryIsRefusedOrHasBoundedBucketsInOrder(f *testing.F) {
	for _, text := range []string{
		"interval=24h&tz=Asia/Kathmandu&group_by=timeseries,link&limit=5", "event=ltv,clicks&country=-DE,-FR&group_by=none",
		"start=2011-12-29&end=2011-12-31&tz=Pacific/Apia", "start=2018-11-03&end=2018-11-05&tz=America/Sao_Paulo",
		"start=0000-01-01&end=0000-12-31", "start=9999-12-31&end=9999-12-31&tz=Etc/GMT-14",
	} {
		f.Add(text, uint32(1_800_000_000))
	}
	f.Fuzz(func(t *testing.T, text string, seconds uint32) {
		params, _ := url.ParseQuery(text) // as a request does
		now := time.Unix(int64(seconds), 0)
		query, err := ParseQuery(params, accounts.Account{}, now)
		if err != nil {
			return
		}
		w := query.Window
		if len(w.buckets) > maxDays || len(w.edges) != len(w.buckets)+1 || !slices.IsSorted(w.edges) {
			t.Errorf("the buckets %q have the edges %v", w.buckets, w.edges)
		}
		running := w.Interval != "" && w.Interval != "yesterday" && !strings.HasPrefix(string(w.Interval), "last_")
		if last := len(w.buckets); running && (storage.At(now) < w.edges[0] || storage.At(now) >= w.edges[last]) {
			t.Errorf("%s to %s leaves out the present, %s", w.edges[0], w.edges[last], now)
		}
		if len(query.GroupBy) > 2 || len(query.Event) == 0 || query.limit < 1 || query.limit > valuesLimit.Most {
			t.Errorf("%+v was accepted", query)
		}
		for _, filter := range query.Filters {
			if !isDimension(string(filter.Dimension)) || len(filter.Values) == 0 {
				t.Errorf("it filters by %+v", filter)
			}
		}
	})
}
