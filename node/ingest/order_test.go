package ingest_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/storage/reports"
	"tapline/testenv/reporttest"
)

// storedFacts is the rows and figures, without the ids and clock readings that differ between nodes.
func storedFacts(h *reporttest.History) (facts []string) {
	var names []string
	for _, click := range h.RawRows("clicks") {
		names = append(names, click["id"], "click at "+click["clicked_at"])
	}
	for i, id := range h.Installs {
		names = append(names, id, fmt.Sprint("install ", i))
	}
	rename := strings.NewReplacer(names...)
	for table, differing := range map[string]string{
		"clicks": "seq", "app_opens": "seq", "device_days": "seq", "events": "seq id", "customers": "seq id", "early_beacons": "",
		// What the app was told to open, and why, rests on what was known when it asked.
		"app_installs": "created_at updated_at ip_hash app_id match_details routing_click_id match_confidence",
	} {
		for _, row := range h.RawRows(table) {
			maps.DeleteFunc(row, func(column, value string) bool {
				return value == "" || slices.Contains(strings.Fields(differing), column)
			})
			facts = append(facts, rename.Replace(fmt.Sprint(table, " ", row)))
		}
	}
	for _, dimension := range reports.Dimensions() {
		for _, model := range []string{"attribution=latest_open", "attribution=first_touch"} {
			for key, figure := range h.FiguresBy(string(dimension), true, time.UTC, model) {
				facts = append(facts, fmt.Sprint(model, " by ", dimension, " ", key, " ", figure))
			}
		}
	}
	slices.Sort(facts)
	return facts
}

func TestRecordsOfEveryKindGiveTheSameFactsAndFiguresInAnyOrder(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			orderly, shuffled, random := reporttest.BeginHistory(t, seed), reporttest.BeginHistory(t, seed), rand.New(rand.NewPCG(seed, 2))
			for range 80 {
				for len(orderly.Waiting) > 0 {
					orderly.Deliver(1)
				}
				orderly.Step()
				shuffled.Step()
				if random.IntN(12) == 0 { // seldom, so that much gets ahead of its tap
					shuffled.DeliverAtRandom(random, random.IntN(40))
				}
				if random.IntN(15) == 0 {
					shuffled.Run("rollups")
				}
			}
			orderly.Deliver(len(orderly.Waiting))
			shuffled.DeliverAtRandom(random, 0)

			want, got := storedFacts(orderly), storedFacts(shuffled)
			only := func(these, others []string) string {
				these = slices.DeleteFunc(slices.Clone(these), func(fact string) bool { return slices.Contains(others, fact) })
				return strings.Join(these, "\n")
			}
			if !slices.Equal(got, want) {
				t.Errorf("only in order:\n%s\nonly shuffled:\n%s", only(want, got), only(got, want))
			}
		})
	}
}
