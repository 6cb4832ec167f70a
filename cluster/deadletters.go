package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"tapline/cluster/outbox"
	"tapline/storage"
)

const (
	replayCommand = "cluster.replay-dead-letters"
	replayChunk   = 100
)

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
	for chunk := range slices.Chunk(ids, replayChunk) {
		var part Replay
		result, err := c.Run(ctx, replayCommand, []byte(storage.List(chunk)))
		if err == nil {
			err = json.Unmarshal(result, &part)
		}
		if err != nil {
			return total, err
		}
		total.Replayed += part.Replayed
		total.Failed += part.Failed
	}
	return total, nil
}

// replay deletes each letter in the transaction that applies it, so two replays
// at once count it once.
func (c *Cluster) replay(tx *storage.Tx, ids []byte) ([]byte, error) {
	type stored struct {
		ID      int64  `db:"seq"`
		Kind    int64  `db:"kind"`
		Payload []byte `db:"payload"`
	}
	letters, err := storage.All[stored](tx, `SELECT seq, kind, payload FROM dead_letters
		WHERE seq IN (SELECT value FROM json_each(?)) ORDER BY seq`, string(ids))
	if err != nil {
		return nil, err
	}
	var result Replay
	for _, letter := range letters {
		record := outbox.Record{Kind: uint8(letter.Kind), Payload: letter.Payload}
		failure := errors.New("the primary's release does not know this kind of record")
		if c.cfg.Records.Knows(record.Kind) {
			failure = tx.Try(func() error { return c.cfg.Records.Apply(tx, []outbox.Record{record}) })
		}
		switch {
		case failure == nil:
			result.Replayed++
			_, err = tx.Exec(`DELETE FROM dead_letters WHERE seq = ?`, letter.ID)
		case isNodesFault(failure):
			err = failure
		default:
			result.Failed++
			_, err = tx.Exec(`UPDATE dead_letters SET error = ? WHERE seq = ?`, failure.Error(), letter.ID)
		}
		if err != nil {
			return nil, err
		}
	}
	return json.Marshal(result)
}

// isNodesFault tells a failure of this node from one of the record.
func isNodesFault(err error) bool {
	return errors.Is(err, storage.ErrUnavailable) || storage.IsDamaged(err)
}
