package links

import (
	"context"

	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/links"
)

const expiredDeletion = backlog.Kind[expiredLinks]("expired-links")

// expiredLinks is how far a deletion has come.
type expiredLinks struct {
	Actor     change.Actor `json:"actor"`
	ExpiredBy storage.Time `json:"expired_by"`
	Deleted   int64        `json:"deleted"`
}

type begunDeletion struct {
	Deleted int64
	Rest    int64 // the id of the work that is left, or zero
}

// DeleteExpiredTempLinks returns how many it deleted. If ctx ends first, the deletion goes on.
func (m *Commands) DeleteExpiredTempLinks(ctx context.Context, actor change.Actor) (int64, error) {
	begun, err := m.beginDeletingExpired(ctx, actor)
	if err != nil || begun.Rest == 0 {
		return begun.Deleted, err
	}
	finished, err := expiredDeletion.Wait(ctx, m.db, begun.Rest)
	return finished.Deleted, err
}

// beginDeletingExpired has a key for each call, so that each has its own count and audit entry.
func beginDeletingExpired(tx *storage.Tx, actor change.Actor) (begunDeletion, error) {
	state := expiredLinks{Actor: actor, ExpiredBy: tx.Now()}
	rest, err := expiredDeletion.Begin(tx, actor.AccountID, storage.NewID(), &state, deleteSomeExpired)
	return begunDeletion{state.Deleted, rest}, err
}

func deleteSomeExpired(tx *storage.Tx, accountID int64, state *expiredLinks) (done bool, err error) {
	deleted, done, err := links.DeleteSomeExpired(tx, accountID, state.ExpiredBy)
	if state.Deleted += deleted; err != nil || !done {
		return false, err
	}
	if state.Deleted > 0 {
		err = change.Audit(tx, state.Actor, "temp_link.expired_deleted", "", nil, map[string]int64{"links": state.Deleted})
	}
	state.Actor = change.Actor{} // the last state is kept for a while
	return true, err
}
