package api

import (
	"runtime"
	"sync"
	"time"
)

// Work that takes longer is probably waiting for something, and steps aside.
const longestTurn = 100 * time.Millisecond

// turns keeps one account's large calls from filling the cores, where every
// step of everyone's small ones would queue behind them. Accounts whose ids
// fall on one place share it.
type turns [64]chan struct{}

func newTurns() (t turns) {
	for i := range t {
		t[i] = make(chan struct{}, max(1, runtime.NumCPU()/2))
	}
	return t
}

// TakeTurn is for work that grows with the body. It waits, if the body is large,
// until few of the account's calls are at such work. Call done after it.
func (c *Call) TakeTurn() (done func()) {
	if len(c.body) <= freeBytes {
		return func() {}
	}
	place := c.api.turns[c.Account.ID%int64(len(c.api.turns))]
	place <- struct{}{}
	leave := sync.OnceFunc(func() { <-place })
	overdue := time.AfterFunc(longestTurn, leave)
	return func() {
		overdue.Stop()
		leave()
	}
}
