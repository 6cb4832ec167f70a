package memo_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"tapline/node/memo"
)

type nested struct {
	words  []string
	byName map[string]*nested
	other  any
}

func newNested(words int) *nested {
	n := &nested{other: make([]byte, 10*words)}
	for i := range words {
		n.words = append(n.words, strconv.Itoa(1000+i))
	}
	n.byName = map[string]*nested{"itself": n, "child": {words: []string{strings.Repeat("x", words)}}}
	return n
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestACacheHoldsNoMoreThanItsBytes(t *testing.T) {
	const limit = 4 << 20
	for _, words := range []int{1, 500} {
		before, cache := heap(), memo.New[string, *nested](limit)
		for i := range 20_000 / (1 + words/20) {
			cache.Put(strconv.Itoa(i), newNested(words))
		}
		if held := heap() - before; held > limit*5/4 || held < limit/2 {
			t.Errorf("with %d words an entry, a cache of %d bytes holds %d", words, limit, held)
		}
		runtime.KeepAlive(cache)
	}
}

func TestAHugeEntryPushesOutNothing(t *testing.T) {
	cache := memo.New[string, string](1 << 20)
	cache.Put("small", "kept")
	cache.Put("grown", "old")
	cache.Put("grown", strings.Repeat("x", 1<<19))
	if small, _ := cache.Get("small"); small != "kept" {
		t.Errorf("small is %q", small)
	}
	if grown, ok := cache.Get("grown"); ok {
		t.Errorf("grown is %.10q", grown)
	}
}
