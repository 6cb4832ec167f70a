package backlog_test

import (
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/storagetest"
)

type countdown struct{ Left, Done int }

const counting = backlog.Kind[countdown]("counting")

type fixture struct {
	*storagetest.DB
	t      *testing.T
	kinds  backlog.Registry
	turns  []int64
	broken bool
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{DB: storagetest.Open(t), t: t, kinds: backlog.Registry{}}
	f.kinds.Add(counting.Handle(f.step))
	return f
}

func (f *fixture) step(tx *storage.Tx, accountID int64, c *countdown) (bool, error) {
	c.Left, c.Done, f.turns = c.Left-1, c.Done+1, append(f.turns, accountID)
	if _, err := tx.Exec(`INSERT INTO link_purges (user_id) VALUES (?)`, accountID); err != nil || !f.broken {
		return c.Left == 0, err
	}
	return false, errors.New("broken")
}

func (f *fixture) queue(accountID int64, key string, slices int) (id int64) {
	f.Write(func(tx *storage.Tx) (err error) {
		id, err = counting.Queue(tx, accountID, key, countdown{Left: slices})
		return err
	})
	return id
}

// work does up to some slices with a new worker, as a new primary would.
func (f *fixture) work(slices int) {
	worker := backlog.Worker{DB: f.DB.DB, Kinds: f.kinds, Clock: f.Now, Log: slog.New(slog.DiscardHandler)}
	for range slices {
		if _, err := worker.Once(f.t.Context()); err != nil {
			f.t.Fatal(err)
		}
	}
}

func (f *fixture) want(slicesDone, rowsLeft int64) {
	f.t.Helper()
	if done, left := f.Count(`SELECT count(*) FROM link_purges`), f.Count(`SELECT count(*) FROM backlog`); done != slicesDone || left != rowsLeft {
		f.t.Fatalf("%d slices are done and %d rows left, want %d and %d", done, left, slicesDone, rowsLeft)
	}
}

func TestAccountsTakeTurnsHoweverMuchOneHasQueued(t *testing.T) {
	f := newFixture(t)
	f.queue(1, "a", 2)
	f.queue(1, "b", 2)
	f.queue(2, "a", 2)
	f.work(10)
	if want := []int64{1, 2, 1, 2, 1, 1}; !slices.Equal(f.turns, want) {
		t.Errorf("turns went to %v, want %v", f.turns, want)
	}
	f.want(6, 0)
}

func TestAnotherWorkerGoesOnFromTheStoredPosition(t *testing.T) {
	f := newFixture(t)
	f.queue(1, "a", 5)
	f.work(2)
	f.want(2, 1)
	f.work(10)
	f.want(5, 0)
}

func TestQueuingAKeyAgainReplacesItsState(t *testing.T) {
	f := newFixture(t)
	if first, second := f.queue(1, "a", 5), f.queue(1, "a", 1); first != second {
		t.Errorf("ids %d and %d", first, second)
	}
	f.work(10)
	f.want(1, 0)
}

func TestAFailedSliceIsUndoneAndTriedLater(t *testing.T) {
	f := newFixture(t)
	f.queue(1, "a", 1)
	f.broken = true
	f.work(3)
	if kinds, err := backlog.Summarize(f.Read()); err != nil || len(f.turns) != 1 || kinds[0].Error != "broken" {
		t.Fatalf("after %d tries: %+v, %v", len(f.turns), kinds, err)
	}
	f.want(0, 1)
	f.broken = false
	f.SetNow(f.Now().Add(time.Minute))
	f.work(1)
	f.want(1, 0)
}

func TestWorkOfANewerReleaseWaitsAndBlocksNothing(t *testing.T) {
	f := newFixture(t)
	f.Write(func(tx *storage.Tx) error {
		_, err := backlog.Kind[int]("newer").Queue(tx, 1, "", 0)
		return err
	})
	f.queue(1, "a", 1)
	f.work(3)
	f.want(1, 1)
}

func TestAwaitedWorkKeepsItsLastStateForMinutes(t *testing.T) {
	f := newFixture(t)
	clear(f.kinds)
	f.kinds.Add(counting.HandleAwaited(f.step))
	id := f.queue(1, "alice", 3)
	f.work(5)
	if last, err := counting.Wait(t.Context(), f.DB.DB, id); err != nil || last.Done != 3 {
		t.Errorf("the last state is %+v, %v", last, err)
	}
	if f.Count(`SELECT count(*) FROM backlog WHERE key = 'alice'`) != 0 {
		t.Error("finished work keeps its key")
	}
	f.SetNow(f.Now().Add(6 * time.Minute))
	f.work(1)
	f.want(3, 0)
}

func TestASliceIsDroppedIfItsStateWasReplacedDuringItsLook(t *testing.T) {
	f := newFixture(t)
	var looked []int
	clear(f.kinds)
	f.kinds.Add(counting.HandleLooking(func(_ storage.Querier, _ int64, seen countdown) (backlog.Step[countdown], error) {
		if looked = append(looked, seen.Left); len(looked) == 1 {
			f.queue(1, "a", 2)
		}
		return f.step, nil
	}))
	f.queue(1, "a", 5)
	f.work(10)
	if !slices.Equal(looked, []int{5, 2, 1}) {
		t.Errorf("it looked with %v left", looked)
	}
	f.want(2, 1)
}
