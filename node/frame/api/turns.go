package api

import (
	"context"
	"sync"
	"time"

	"tapline/node/frame/core"
)

// Work that takes longer is probably waiting for something, and steps aside.
const longestTurn = 100 * time.Millisecond

// TakeTurn is for work that grows with the body. It waits, if the body is large,
// until few of the account's calls are at such work. Else they would fill the
// cores, and every step of everyone's small calls would queue behind them.
// Call done after the work.
func (c *Call) TakeTurn() (done func()) {
	if len(c.body) <= freeBytes {
		return func() {}
	}
	leave, _ := c.api.turns.Enter(context.Background(), c.Account.ID, max(1, core.Cores/2)) // only a context fails it
	leave = sync.OnceFunc(leave)
	overdue := time.AfterFunc(longestTurn, leave)
	return func() {
		overdue.Stop()
		leave()
	}
}
