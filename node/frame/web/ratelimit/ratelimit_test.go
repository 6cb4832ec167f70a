package ratelimit

import (
	"testing"
	"time"
)

var noon = time.Date(2027, 1, 15, 12, 0, 0, 0, time.UTC)

func TestEachKeyGetsItsLimitInEachMinute(t *testing.T) {
	limiter := New[string](2)
	for i, step := range []struct {
		key       string
		second    time.Duration
		remaining int
		allowed   bool
	}{
		{"a", 30, 1, true}, {"a", 31, 0, true}, {"a", 59, 0, false}, {"b", 59, 1, true},
		{"a", 60, 1, true}, {"b", 59, 1, true}, {"a", 61, 0, true}, {"a", 62, 0, false},
		{"a", -3600, 1, true}, // the clock was set back
	} {
		now := noon.Add(step.second * time.Second)
		if allowed, remaining := limiter.Allow(step.key, now), limiter.Remaining(step.key, now); remaining != step.remaining || allowed != step.allowed {
			t.Errorf("step %d: %d left, allowed %v", i, remaining, allowed)
		}
	}
}

func TestAFullLimiterPassesNewKeysAndStillLimitsOldOnes(t *testing.T) {
	limiter := New[int](1)
	for key := range maxKeys + 100 {
		if !limiter.Allow(key, noon) {
			t.Fatalf("key %d was refused its first request", key)
		}
	}
	if len(limiter.counts) != maxKeys || limiter.Allow(0, noon) || !limiter.Allow(maxKeys+1, noon) {
		t.Errorf("holds %d keys, or limits the wrong ones", len(limiter.counts))
	}
}

func TestARefusedCallCostsNoOtherLimit(t *testing.T) {
	calls, bytes := New[string](3), New[string](100)
	for i, step := range []struct {
		size    int
		allowed bool
	}{{60, true}, {500, true}, {1, false}, {1, false}, {0, true}, {0, false}} {
		charges := []Charge{calls.Charge("a", 1), bytes.Charge("a", step.size)}
		if Affordable(noon, charges...) != step.allowed || Spend(noon, charges...) != step.allowed {
			t.Errorf("step %d: want allowed %v", i, step.allowed)
		}
	}
}
