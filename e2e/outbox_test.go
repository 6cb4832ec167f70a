package e2e

import (
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tapline/cluster/outbox"
	"tapline/e2e/harness"
	"tapline/node/frame/auth"
)

func TestWithNoPrimaryOneAccountsEventsLeaveRoomForAnothersTapsAndEvents(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 2, "OUTBOX_MAX_MB=2")
	survivor, other := c.Nodes[0], c.Nodes[1]
	flooder := harness.Run[auth.CreatedAccount](survivor, "account", "create", "--username", "flooder", "--email", "flooder@example.com")
	neighbour := c.Seed()
	other.Kill()

	event := fmt.Sprintf(`{"type":"custom","metadata":{"filler":%q}}`, strings.Repeat("x", 2000))
	large := `{"events":[` + strings.Join(slices.Repeat([]string{event}, 20), ",") + `]}`
	var accepted int64
	answer := survivor.Client(flooder.SDKKey).Post("events", large)
	for ; answer.Status == http.StatusOK; answer = survivor.Client(flooder.SDKKey).Post("events", large) {
		accepted += 20
	}
	answer.WantError(http.StatusServiceUnavailable, "unavailable")
	const taps = 200
	for range taps {
		survivor.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	}
	survivor.Client(neighbour.SDKKey).Post("events", `{"events":[{"type":"custom"}]}`).Want(http.StatusOK)

	other.Start()
	c.Verify()
	c.WantCount(taps, `SELECT count(*) FROM clicks`)
	c.WantCount(accepted+1, `SELECT count(*) FROM events`)
}

func TestAfterARollbackANewerRecordIsKeptAndBlocksNoTap(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 1)
	c.Seed()
	n := c.Nodes[0]
	n.Stop()
	box, err := outbox.Open(n.Dir, 1<<20, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	if err := box.Append(outbox.Record{Kind: 200, Payload: []byte("from a newer release")}); err != nil {
		t.Fatal(err)
	}
	if err := box.Close(); err != nil {
		t.Fatal(err)
	}

	n.Start()
	n.AwaitCaughtUp()
	n.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	c.Settle()
	c.WantCount(1, `SELECT count(*) FROM clicks`)
	c.WantCount(1, `SELECT count(*) FROM dead_letters WHERE kind = 200`)
}
