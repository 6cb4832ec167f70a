// Package parsing lets an account's large calls take turns at the cores. Else they would
// fill them, and every step of everyone's small calls would queue behind.
package parsing

import (
	"context"
	"sync"
	"time"

	"tapline/node/frame/core"
	"tapline/storage"
)

const (
	// A body of up to this size waits for nobody.
	smallBytes = 4 << 10
	// Work that takes longer is probably waiting for something, and steps aside.
	longestTurn = 100 * time.Millisecond
)

// Turns is ready as it is.
type Turns struct{ byAccount storage.Shares[int64] }

// Take waits, if the body is large, until few of the account's calls are at such work. Call done after the work.
func (t *Turns) Take(accountID int64, bodyBytes int) (done func()) {
	if bodyBytes <= smallBytes {
		return func() {}
	}
	leave, _ := t.byAccount.Enter(context.Background(), accountID, max(1, core.Cores/2)) // only a context fails it
	leave = sync.OnceFunc(leave)
	overdue := time.AfterFunc(longestTurn, leave)
	return func() {
		overdue.Stop()
		leave()
	}
}
