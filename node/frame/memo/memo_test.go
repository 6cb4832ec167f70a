package memo_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"tapline/node/frame/memo"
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

func TestAFullCacheKeepsWhatIsInUse(t *testing.T) {
	cache := memo.New[int, int](64 << 10)
	cache.Put(-1, 0)
	for i := range 10_000 {
		cache.Put(i, i)
		if _, ok := cache.Get(-1); !ok {
			t.Fatalf("it was forgotten after %d others", i)
		}
	}
	if _, ok := cache.Get(0); ok {
		t.Error("the oldest entry is still there")
	}
}

func TestReplacingAnEntryPushesOutNothing(t *testing.T) {
	cache := memo.New[string, int](64 << 10)
	cache.Put("other", 1)
	for i := range 10_000 {
		cache.Put("replaced", i)
	}
	if _, ok := cache.Get("other"); !ok {
		t.Error("the other entry is gone")
	}
}

func BenchmarkCacheHit(b *testing.B) {
	cache, keys := memo.New[string, *nested](16<<20), make([]string, 1000)
	for i := range keys {
		keys[i] = strings.Repeat("Mozilla/5.0 ", 10) + strconv.Itoa(i)
		cache.Put(keys[i], newNested(1))
	}
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for i := 0; pb.Next(); i++ {
			cache.Get(keys[i*7%len(keys)])
		}
	})
}
