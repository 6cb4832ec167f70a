package storage

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

var (
	errRolledBack = fmt.Errorf("%w: SQLite rolled the transaction back", ErrUnavailable)
	errTxEnded    = errors.New("the transaction was used after its function returned")
)

// Tx is the primary's open transaction, as one function passed to Update sees
// it. Use it only from that function's goroutine.
type Tx struct {
	batch  *batch
	failed error // first failed write since the innermost savepoint
	ended  bool

	started     time.Time
	bytesBefore int // the batch's, when the function began
}

// Result describes one write.
type Result struct {
	Changed   int64 // rows that an INSERT, UPDATE or DELETE changed, without triggers
	LastRowID int64 // key of the last row that an INSERT added
}

// Now is the primary's clock at the start of the transaction.
func (tx *Tx) Now() Time { return tx.batch.now }

// Term is the raft term in which the transaction runs.
func (tx *Tx) Term() uint64 { return tx.batch.term }

// Held is how long the function has held the writer.
func (tx *Tx) Held() time.Duration { return time.Since(tx.started) }

// ShouldYield reports whether the function has had its share of the writer. One
// with more to do stores its position and returns.
func (tx *Tx) ShouldYield() bool {
	return tx.Held() >= SliceTime || tx.batch.bytes-tx.bytesBefore >= maxBatchBytes
}

// HasTimeForAnother is for a loop over small things, of which it has done some.
// The first few may overrun the slice, so that an everyday change is whole in
// its own transaction.
func (tx *Tx) HasTimeForAnother(done int) bool {
	return !tx.ShouldYield() || done < 16 && tx.Held() < 6*SliceTime
}

// Wrote reports whether fn, which it runs, left a write in the transaction.
func (tx *Tx) Wrote(fn func() error) (bool, error) {
	before := len(tx.batch.statements)
	err := fn()
	return len(tx.batch.statements) > before, err
}

// Exec runs one writing statement here and, once committed, on every node.
// After a failure the function's writes are undone even if it returns nil;
// use Try to carry on.
func (tx *Tx) Exec(query string, args ...any) (Result, error) {
	values, err := bindable(args)
	if err != nil {
		return Result{}, tx.fail(err)
	}
	return tx.write(statement{SQL: query, Values: values})
}

func (tx *Tx) write(s statement) (Result, error) {
	if err := tx.usable(); err != nil {
		return Result{}, err
	}
	b := tx.batch
	if err := b.conn.runGuarded(s); err != nil {
		return Result{}, tx.fail(err)
	}
	after, err := b.conn.counters()
	if err != nil {
		return Result{}, tx.fail(err)
	}
	s.Changes, b.totalChanges = after.total-b.totalChanges, after.total
	b.record(s)
	return Result{Changed: after.changed, LastRowID: after.lastRowID}, nil
}

func (tx *Tx) query(query string, values []any, visit rowVisitor) error {
	if err := tx.usable(); err != nil {
		return err
	}
	rows, err := tx.batch.conn.startGuardedRead(query, values)
	if err == nil {
		err = visitRows(rows, visit)
	}
	if tx.batch.blamesNode(err) {
		return tx.fail(err)
	}
	return err
}

// Try runs fn under a savepoint. If fn fails or panics, its writes are undone
// and the transaction goes on.
func (tx *Tx) Try(fn func() error) error {
	if err := tx.usable(); err != nil {
		return err
	}
	b := tx.batch
	if err := b.conn.exec(`SAVEPOINT attempt`); err != nil {
		return tx.fail(err)
	}
	recorded := len(b.statements)
	err := recovering(fn)
	if err == nil {
		err = tx.failed
	}
	tx.failed = nil
	if err != nil && b.broken == nil {
		b.statements = b.statements[:recorded]
		b.breakOn(b.undoAttempt())
	}
	if b.broken == nil {
		b.breakOn(b.conn.exec(`RELEASE attempt`))
	}
	if b.broken != nil {
		return b.broken
	}
	return err
}

func (tx *Tx) usable() error {
	switch {
	case tx.ended:
		return errTxEnded
	case tx.batch.broken != nil:
		return tx.batch.broken
	}
	return tx.failed
}

// fail notes a failed statement. One that ended the transaction, or that says
// nothing about the SQL, fails the whole batch.
func (tx *Tx) fail(err error) error {
	if tx.ended {
		return errTxEnded
	}
	if tx.batch.blamesNode(err) || !tx.batch.conn.raw.InTransaction() {
		tx.batch.breakOn(err)
		return tx.batch.broken
	}
	tx.failed = err
	return err
}

func recovering(fn func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return fn()
}

// AsOf runs fn with Now set to another time, for history that is written after
// the fact.
func (tx *Tx) AsOf(at Time, fn func() error) error {
	now := tx.batch.now
	defer func() { tx.batch.now = now }()
	tx.batch.now = at
	return fn()
}
