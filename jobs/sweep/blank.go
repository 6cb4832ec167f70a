package sweep

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tapline/storage/retention"
)

func blanksPerAccount(table retention.Table) bool {
	return slices.ContainsFunc(table.Blank, func(blank retention.Blank) bool { return blank.After.PerAccount() })
}

// blanksDue lists the changes that clear most first, so that a row is written once.
func (s *sweeper) blanksDue(table retention.Table, o owner) (changes []retention.Change, failures error) {
	rows := o.rowsOf(table)
	longestFirst := slices.SortedStableFunc(slices.Values(table.Blank), func(a, b retention.Blank) int {
		return cmp.Compare(b.After.Length(o.days), a.After.Length(o.days))
	})
	for i, blank := range longestFirst {
		columns := retention.Table{Blank: longestFirst[i:]}.BlankColumns()
		change := rows.Before(s.cutoff(table, blank.After, o)).Clear(columns...)
		if i > 0 { // most of the history is past a shorter window, so a partial index says where to begin
			first, err := change.FromOldest(s.q, 0)
			if failures = errors.Join(failures, err); first == 0 {
				continue
			}
			change.Rows = change.Since(first)
		}
		changes = append(changes, change)
	}
	return changes, failures
}

// blank makes a change. A dry run counts its rows instead, without those that
// an earlier change would have dealt with.
func (s *sweeper) blank(ctx context.Context, change retention.Change, earlier []retention.Change) (int64, error) {
	if !s.step.DryRun {
		return change.InChunks(ctx, s.step, retention.Chunks{Rows: s.BatchRows, Apply: s.apply})
	}
	rows := change.Rows
	for _, other := range earlier {
		if other.Covers(change) {
			rows = rows.Except(other.Rows)
		}
	}
	return rows.Count(s.q)
}
