package parsing

import (
	"testing"
	"testing/synctest"
	"time"

	"tapline/node/frame/core"
)

// Time in a synctest bubble moves only while everyone waits, so these durations are exact.
func TestAnAccountsLargeCallsTakeTurns(t *testing.T) {
	const places = 3 // half of the cores that the node may use, whatever the machine has
	defer func(cores int) { core.Cores = cores }(core.Cores)
	core.Cores = 2 * places
	synctest.Test(t, func(t *testing.T) {
		var turns Turns
		take := func(accountID int64, bytes int, wantWait time.Duration) (done func()) {
			t.Helper()
			began := time.Now()
			done = turns.Take(accountID, bytes)
			if waited := time.Since(began); waited != wantWait {
				t.Errorf("%d bytes of account %d waited %s, want %s", bytes, accountID, waited, wantWait)
			}
			return done
		}
		const large = smallBytes + 1
		var last func()
		for range places {
			last = take(1, large, 0)
		}
		take(1, smallBytes, 0)()
		take(2, large, 0)()
		take(65, large, 0)()

		time.AfterFunc(longestTurn/4, last)
		overdue := take(1, large, longestTurn/4)
		<-time.After(2 * longestTurn)
		for range places {
			take(1, large, 0)
		}
		overdue() // it has stepped aside already, and must not free another's place
		take(1, large, longestTurn)()
	})
}
