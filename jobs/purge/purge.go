// Package purge is the job that deletes the history of permanently deleted links.
package purge

import (
	"context"
	"errors"
	"slices"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

const (
	name          = "purge"
	installsTable = "app_installs"
)

// Queue has a link's history follow it, starting at once. Call it in the
// transaction that removes the link.
func Queue(tx *storage.Tx, accountID, linkSeq int64) error {
	if err := retention.QueuePurge(tx, accountID, linkSeq); err != nil {
		return err
	}
	if err := reports.ForgetLink(tx, accountID, linkSeq); err != nil {
		return err
	}
	_, err := jobruns.Enqueue(tx, jobruns.Request{Trigger: name})
	return err
}

// Job is also hourly, so that a purge that failed is tried again.
func Job(tables *retention.Catalog, batchRows int) jobs.Job {
	return jobs.Job{
		Name: name, Trigger: jobs.Hourly, About: "Deletes the history of permanently deleted links",
		Run: func(ctx context.Context, step *jobs.Step) error {
			queue, failures := retention.Purges(step.Reader(ctx))
			for _, next := range queue {
				failures = errors.Join(failures, purger{next, step, *tables, batchRows}.run(ctx))
			}
			return failures
		},
	}
}

type purger struct {
	retention.Purge
	step      *jobs.Step
	tables    retention.Catalog
	batchRows int
}

func (p purger) run(ctx context.Context) error {
	// Installs go last: until the link's taps are gone, one of them can still earn another.
	for _, installs := range []bool{false, true} {
		for _, table := range p.tables {
			if (table.Name == installsTable) != installs {
				continue
			}
			if err := p.purgeTable(ctx, table); err != nil {
				return err
			}
		}
	}
	for len(p.Links) > 0 {
		var finished int
		if err := p.step.Update(ctx, func(tx *storage.Tx) (err error) {
			finished, err = p.finishSome(tx)
			return err
		}); err != nil {
			return err
		}
		p.step.Count("links", int64(finished))
		p.Links = p.Links[finished:]
	}
	return nil
}

// finishSome takes the first links off the queue. A build in the meantime has
// counted the rows that were left.
func (p purger) finishSome(tx *storage.Tx) (finished int, err error) {
	for finished == 0 || finished < len(p.Links) && !tx.ShouldYield() {
		if err := reports.ForgetLink(tx, p.AccountID, p.Links[finished]); err != nil {
			return 0, err
		}
		finished++
	}
	return finished, retention.Purge{Links: p.Links[:finished]}.Finish(tx)
}

func (p purger) purgeTable(ctx context.Context, table retention.Table) error {
	chunks := retention.Chunks{Rows: p.batchRows, Apply: func(chunk retention.Change, tx *storage.Tx) (int64, error) {
		return p.apply(tx, table, chunk)
	}}
	if table.Name == installsTable {
		chunks.Prepare = p.followInstalls
	}
	for _, tie := range table.TiesTo(retention.Link) {
		changed, err := tie.Change(retention.Tied(table, tie, p.AccountID, p.Links...)).InChunks(ctx, p.step, chunks)
		if p.step.Count(table.Name, changed); err != nil {
			return err
		}
	}
	return nil
}

// followInstalls deals with a chunk of each table that is tied to installs. They
// go only with the last such row, since nothing could find it afterwards.
func (p purger) followInstalls(installs retention.Change, tx *storage.Tx) (ready bool, err error) {
	ids, err := retention.Select[string](tx, installs.Rows, "id")
	if err != nil {
		return false, err
	}
	for _, table := range p.tables {
		for _, tie := range table.TiesTo(retention.CreditedInstall) {
			part, whole, err := tie.Change(retention.Tied(table, tie, p.AccountID, ids...)).Part(tx, p.batchRows)
			if err == nil {
				_, err = p.apply(tx, table, part)
			}
			if err != nil || !whole {
				return false, err
			}
		}
	}
	return true, nil
}

// apply also has the rows' days rebuilt, since an event can count for another
// link than the one that it goes with.
func (p purger) apply(tx *storage.Tx, table retention.Table, change retention.Change) (int64, error) {
	if table.Delete.WaitsForRollups() {
		// Asked for the oldest, SQLite might walk the account's whole age index.
		ages, err := retention.Select[storage.Time](tx, change.Rows, table.Age)
		if err == nil && len(ages) > 0 {
			err = reports.InvalidateRollups(tx, p.AccountID, slices.Min(ages))
		}
		if err != nil {
			return 0, err
		}
	}
	return change.Apply(tx)
}
