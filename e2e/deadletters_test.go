package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"tapline/cluster"
	"tapline/e2e/harness"
	"tapline/migrations"
	"tapline/storage"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestDeadLettersAreListedAndReplayedOnce(t *testing.T) {
	t.Parallel()
	running := nodetest.Start(t)
	operator := harness.NewNode(t, "operator")
	operator.Dir, operator.URL = running.Settings.DataDir, running.URL
	operator.Seed()
	migrate := func(version int, sql string) {
		running.Write(func(tx *storage.Tx) error {
			return storage.Migrate(tx, []migrations.Migration{{Version: version, Name: "test", SQL: sql}})
		})
	}
	wantOutput(t, operator, "no dead letters", "cluster", "dead-letters")

	migrate(9001, `CREATE TRIGGER bug BEFORE INSERT ON clicks BEGIN SELECT raise(ABORT, 'a bug'); END`)
	for range 3 {
		operator.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	}
	var letters []cluster.DeadLetter
	apitest.Eventually(t, "the taps to be set aside", func() bool {
		letters = harness.Run[[]cluster.DeadLetter](operator, "cluster", "dead-letters")
		return len(letters) == 3
	})
	wantOutput(t, operator, "a bug", "cluster", "dead-letters", "list")
	wantFailure(t, operator, "0 applied, 3 failed again", "cluster", "dead-letters", "replay")
	wantFailure(t, operator, "no dead letter 99", "cluster", "dead-letters", "replay", "99")

	migrate(9002, `DROP TRIGGER bug`)
	wantOutput(t, operator, "1 applied", "cluster", "dead-letters", "replay", fmt.Sprint(letters[0].ID))
	wantOutput(t, operator, "2 applied", "cluster", "dead-letters", "replay")
	wantOutput(t, operator, "0 applied", "cluster", "dead-letters", "replay")
	if clicks := running.Count(`SELECT click_count FROM links`); clicks != 3 {
		t.Errorf("%d clicks are counted", clicks)
	}
}
