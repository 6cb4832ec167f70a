package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"tapline/cluster/outbox"
	"tapline/storage"
	"tapline/storage/sqlite"
)

const (
	replayCommand = "cluster.replay-dead-letters"
	replayChunk   = 100
)

// Its text is stored with each such letter, and finds them again.
var errNewerKind = errors.New("the primary's release does not know this kind of record")

// DeadLetter is a record that the primary could not apply. Its payload is
// personal data, and is left out.
type DeadLetter struct {
	ID        int64        `db:"seq" json:"id"`
	Kind      int64        `db:"kind" json:"kind"`
	Bytes     int64        `db:"bytes" json:"bytes"`
	Error     string       `db:"error" json:"error"`
	CreatedAt storage.Time `db:"created_at" json:"created_at"`
}

// Replay counts the dead letters that were applied, and those that failed again.
type Replay struct {
	Replayed int `json:"replayed"`
	Failed   int `json:"failed"`
}

// replayed is the answer to one command, which yields before its list ends if it must.
type replayed struct {
	Replay
	Left []int64 `json:"left,omitempty"`
}

// DeadLetters lists the newest, as this replica has them.
func (c *Cluster) DeadLetters(ctx context.Context, limit int) ([]DeadLetter, error) {
	letters, err := storage.All[DeadLetter](c.db.Reader(ctx),
		`SELECT seq, kind, length(payload) AS bytes, error, created_at FROM dead_letters ORDER BY seq DESC LIMIT ?`, limit)
	return append([]DeadLetter{}, letters...), err
}

// ReplayDeadLetters applies the named dead letters again, or all if none is
// named. One that fails again stays, with its new error.
func (c *Cluster) ReplayDeadLetters(ctx context.Context, named []int64) (total Replay, err error) {
	if err := c.CatchUp(ctx); err != nil {
		return total, err
	}
	ids, err := storage.All[int64](c.db.Reader(ctx), `SELECT seq FROM dead_letters
		WHERE ?1 OR seq IN (SELECT value FROM json_each(?2)) ORDER BY seq`, len(named) == 0, storage.List(named))
	if err != nil {
		return total, err
	}
	if i := slices.IndexFunc(named, func(id int64) bool { return !slices.Contains(ids, id) }); i >= 0 {
		return total, fmt.Errorf("there is no dead letter %d", named[i])
	}
	return c.replayAll(ctx, ids)
}

// monitorNewerRecords has each primary apply what an older one had to set aside.
func (c *Cluster) monitorNewerRecords() {
	for {
		term, err := c.AwaitPrimacy(c.ctx)
		if err != nil {
			return
		}
		for c.replayNewerRecords(term) != nil && sleep(term, time.Second, nil) {
			continue
		}
		<-term.Done()
	}
}

func (c *Cluster) replayNewerRecords(ctx context.Context) error {
	if err := c.CatchUp(ctx); err != nil {
		return err
	}
	var ids []int64
	if err := storage.Each(c.db.Reader(ctx), func(letter DeadLetter) error {
		if c.cfg.Records.Knows(uint8(letter.Kind)) {
			ids = append(ids, letter.ID)
		}
		return nil
	}, `SELECT seq, kind FROM dead_letters WHERE error = ? ORDER BY seq`, errNewerKind.Error()); err != nil {
		return err
	}
	_, err := c.replayAll(ctx, ids)
	return err
}

func (c *Cluster) replayAll(ctx context.Context, ids []int64) (total Replay, err error) {
	for chunk := range slices.Chunk(ids, replayChunk) {
		for len(chunk) > 0 {
			result, err := c.Run(ctx, replayCommand, []byte(storage.List(chunk)))
			if err != nil {
				return total, err
			}
			var part replayed
			if err := json.Unmarshal(result, &part); err != nil {
				return total, err
			}
			total.Replayed, total.Failed, chunk = total.Replayed+part.Replayed, total.Failed+part.Failed, part.Left
		}
	}
	return total, nil
}

func (c *Cluster) replay(tx *storage.Tx, ids []byte) ([]byte, error) {
	var result replayed
	if err := json.Unmarshal(ids, &result.Left); err != nil {
		return nil, err
	}
	for more := len(result.Left) > 0; more; more = len(result.Left) > 0 && !tx.ShouldYield() {
		if err := c.replayOne(tx, result.Left[0], &result.Replay); err != nil {
			return nil, err
		}
		result.Left = result.Left[1:]
	}
	return json.Marshal(result)
}

// replayOne deletes a letter in the transaction that applies it, so two replays
// at once count it once.
func (c *Cluster) replayOne(tx *storage.Tx, id int64, counts *Replay) error {
	type stored struct {
		Kind    int64  `db:"kind"`
		Payload []byte `db:"payload"`
	}
	letter, err := storage.Optional(storage.One[stored](tx, `SELECT kind, payload FROM dead_letters WHERE seq = ?`, id))
	if letter == nil {
		return err
	}
	switch failure := c.try(tx, outbox.Record{Kind: uint8(letter.Kind), Payload: letter.Payload}); {
	case failure == nil:
		counts.Replayed++
		_, err = tx.Exec(`DELETE FROM dead_letters WHERE seq = ?`, id)
	case isNodesFault(failure):
		err = failure
	default:
		counts.Failed++
		_, err = tx.Exec(`UPDATE dead_letters SET error = ? WHERE seq = ?`, failure.Error(), id)
	}
	return err
}

// isNodesFault tells a failure of this node from one of the record.
func isNodesFault(err error) bool {
	return errors.Is(err, storage.ErrUnavailable) || sqlite.IsDamaged(err)
}
