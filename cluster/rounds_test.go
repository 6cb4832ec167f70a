package cluster

import "testing"

func TestCallersShareTheNextRoundAndNeverOneThatHasBegun(t *testing.T) {
	begun, replies := make(chan string), map[string]chan int{"slow": make(chan int), "quick": make(chan int)}
	shared := newRounds(0, func(key string) int {
		begun <- key
		return <-replies[key]
	})
	first, later, other := make(chan int, 1), make(chan int, 100), make(chan int, 1)
	shared.join("slow", first)
	<-begun
	for range cap(later) {
		shared.join("slow", later)
	}

	shared.join("quick", other)
	if key := <-begun; key != "quick" {
		t.Fatalf("a second round began for %q", key)
	}
	replies["quick"] <- 7
	if got := <-other; got != 7 {
		t.Errorf("another key got %d", got)
	}

	replies["slow"] <- 1
	<-begun
	replies["slow"] <- 2
	if got := <-first; got != 1 {
		t.Errorf("the first caller got round %d", got)
	}
	for range cap(later) {
		if got := <-later; got != 2 {
			t.Fatalf("a later caller got round %d", got)
		}
	}
	awaitThat(t, "the rounds to end", func() bool {
		shared.mu.Lock()
		defer shared.mu.Unlock()
		return len(shared.waiting) == 0
	})
}
