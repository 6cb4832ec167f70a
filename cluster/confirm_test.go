package cluster

import (
	"context"
	"errors"
	"testing"
	"time"

	"tapline/storage"
	"tapline/testenv"
)

// neverTimeOut leaves every election, and every heartbeat, to the test.
func neverTimeOut(c *Cluster) { c.cfg.ElectionTimeout = time.Hour }

func TestRepliesFromBeforeAnElectionConfirmNothing(t *testing.T) {
	testenv.Slow(t, "waits for elections")
	t.Parallel()
	update := func(outcome error) func(context.Context, *Cluster) error {
		return func(ctx context.Context, c *Cluster) error {
			return c.db.Update(ctx, func(*storage.Tx) error { return outcome })
		}
	}
	for name, ask := range map[string]func(context.Context, *Cluster) error{
		"a miss":                   func(ctx context.Context, c *Cluster) error { return c.TryCatchUp(ctx) },
		"a command that only read": update(nil),
		"a refusal":                update(storage.ErrNotFound),
		"the choice of a successor": func(ctx context.Context, c *Cluster) error {
			_, err := c.calls.successor.once(ctx, "stranger")
			return err
		},
		"a transfer to itself": func(ctx context.Context, c *Cluster) error {
			_, err := c.calls.transfer.once(ctx, c.nodeID)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var delay raftDelay
			deposed, followers := startVoters(t, neverTimeOut, delay.install)
			if err := deposed.CatchUp(t.Context()); err != nil {
				t.Fatal(err)
			}
			awaitThat(t, "a successor with the whole log", func() bool {
				return deposed.Migrated() && followers[0].Migrated() && followers[1].Migrated() &&
					followers[0].running().LastIndex() == deposed.running().LastIndex()
			})
			early := delay.hold(t, deposed)
			awaitThat(t, "replies in the old term", func() bool { return early.replies.Load() >= 2 })
			late := delay.hold(t, deposed)
			if err := followers[0].running().stand(t.Context()); err != nil {
				t.Fatal(err)
			}
			awaitThat(t, "a new primary", followers[0].IsPrimary)
			if _, err := followers[0].Run(t.Context(), "note", []byte("plums")); err != nil {
				t.Fatal(err)
			}

			answer, before := make(chan error, 1), late.replies.Load()
			go func() { answer <- ask(t.Context(), deposed) }()
			awaitThat(t, "an answer or a heartbeat", func() bool { return len(answer) > 0 || late.replies.Load() > before })
			early.release()
			if err := <-answer; !errors.Is(err, storage.ErrUnavailable) {
				t.Errorf("a deposed primary answered %v", err)
			}
		})
	}
}

func TestAPrimaryIsConfirmedByAMajorityAndNoLess(t *testing.T) {
	t.Parallel()
	primary, followers := startVoters(t, neverTimeOut)
	for gone, want := range []error{nil, storage.ErrNotPrimary} {
		stopNode(t, followers[gone])
		if err := primary.confirm(primary.term()); !errors.Is(err, want) {
			t.Errorf("without %d of three voters: %v", gone+1, err)
		}
	}
}

func BenchmarkConfirm(b *testing.B) {
	primary, _ := startVoters(b)
	for b.Loop() {
		if _, err := primary.serveReadIndex(b.Context(), none{}); err != nil {
			b.Fatal(err)
		}
	}
}
