package sweep

import (
	"cmp"
	"context"
	"slices"

	"tapline/storage/links"
	"tapline/storage/retention"
)

const (
	// No attribution window is longer, so until then a tap from before the
	// link's deletion can still earn an install.
	deletedLinkGrace = 30 * retention.Day
	rawAddressColumn = "ip_raw"
)

func blanksPerAccount(table retention.Table) bool {
	return len(table.TiesTo(retention.DeletedLink)) > 0 ||
		slices.ContainsFunc(table.Blank, func(blank retention.Blank) bool { return blank.After.PerAccount() })
}

// blanksDue lists the changes that clear most first, so that a row is written once.
func (s *sweeper) blanksDue(table retention.Table, o owner) (changes []retention.Change, err error) {
	rows := o.rowsOf(table)
	if ties := table.TiesTo(retention.DeletedLink); len(ties) > 0 {
		cutoff := s.now.Add(-deletedLinkGrace)
		var found bool
		if found, err = links.AnyDeletedBefore(s.q, o.ID, cutoff); found {
			for _, tie := range ties {
				changes = append(changes, tie.Change(rows.Where(links.DeletedBefore(table.Name, tie.By), cutoff)))
			}
		}
	}
	longestFirst := slices.SortedStableFunc(slices.Values(table.Blank), func(a, b retention.Blank) int {
		return cmp.Compare(b.After.Length(o.days), a.After.Length(o.days))
	})
	for i, blank := range longestFirst {
		columns := retention.Table{Blank: longestFirst[i:]}.BlankColumns()
		changes = append(changes, rows.Before(s.cutoff(table, blank.After, o)).Clear(columns...))
	}
	// Addresses from before the setting was turned off must not outlast it.
	if !s.StoreRawIP && slices.Contains(table.BlankColumns(), rawAddressColumn) {
		changes = append(changes, rows.Clear(rawAddressColumn))
	}
	return changes, err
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
