package sweep

import (
	"context"
	"errors"
	"slices"

	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/retention"
)

const (
	// No attribution window is longer, so until then a tap from before the
	// link's deletion can still earn an install.
	deletedLinkGrace = 30 * retention.Day
	rawAddressColumn = "ip_raw"
)

// watched is a rule that blanks rows whatever their age.
type watched struct {
	retention.Watch
	table    retention.Table
	tie      *retention.Tie           // to a deleted link, or nil for raw addresses
	unstored map[int64]retention.Span // in a dry run
}

// watch brings a table's rules up to date. One that fails still knows what it knew.
func (s *sweeper) watch(ctx context.Context, table retention.Table) (rules []watched, failures error) {
	for _, tie := range table.TiesTo(retention.DeletedLink) {
		rule := retention.Watch{Rule: tie.By, Rows: tie.Change(table.Rows()).Rows, Link: tie.By}
		rules = append(rules, watched{Watch: rule, table: table, tie: &tie})
	}
	// Addresses from before the setting was turned off must not outlast it.
	if !s.StoreRawIP && slices.Contains(table.BlankColumns(), rawAddressColumn) {
		rule := retention.Watch{Rule: rawAddressColumn, Rows: table.Rows().Clear(rawAddressColumn).Rows}
		rules = append(rules, watched{Watch: rule, table: table})
	}
	for i, rule := range rules {
		var err error
		if s.step.DryRun {
			rules[i].unstored, err = rule.Unstored(s.q)
		} else {
			err = rule.CatchUp(ctx, s.step)
		}
		failures = errors.Join(failures, err)
	}
	return rules, failures
}

// due returns a rule's change to an owner's rows, and selects the spans that it settles.
func (rule watched) due(o owner, now storage.Time) (retention.Change, retention.Rows) {
	rows, spans := o.rowsOf(rule.table), rule.Spans(o.ID)
	if rule.tie == nil {
		return rows.Clear(rawAddressColumn), spans
	}
	cutoff := now.Add(-deletedLinkGrace)
	return rule.tie.Change(rows.Where(links.DeletedBefore(rule.table.Name, rule.tie.By), cutoff)),
		spans.Where(links.DeletedBefore("sweep_spans", "link_seq"), cutoff)
}

// blankWatched reads only the spans in which the rule has rows, and then forgets those.
func (s *sweeper) blankWatched(ctx context.Context, rule watched, o owner, earlier []retention.Change) (blanked int64, err error) {
	change, settled := rule.due(o, s.now)
	spans, err := retention.Stored(s.q, settled)
	if err != nil {
		return 0, err
	}
	if span, ok := rule.unstored[o.ID]; ok {
		spans = append(spans, span)
	}
	for _, part := range change.Within(spans) {
		n, err := s.blank(ctx, part, earlier)
		if blanked += n; err != nil {
			return blanked, err
		}
	}
	if s.step.DryRun {
		return blanked, nil
	}
	for some := range slices.Chunk(spans, s.BatchRows) {
		if err := s.step.Update(ctx, func(tx *storage.Tx) error { return retention.Forget(tx, settled, some) }); err != nil {
			return blanked, err
		}
	}
	return blanked, nil
}
