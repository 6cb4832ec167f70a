package imports

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"tapline/node/frame/admin"
	"tapline/node/frame/change"
	"tapline/node/imports/linkfile"
	"tapline/node/links"
	"tapline/storage"
	storedlinks "tapline/storage/links"
	"tapline/storage/webhooks"
)

// A batch is one transaction, which taps and installs wait behind.
const (
	batchLinks = 1000
	batchBytes = 1 << 20

	progressEvery = 10_000 // links
	linesShown    = 5      // of a warning
)

// job is what holds for all of an import's batches.
type job struct {
	Mode
	importer   *Importer
	actor      change.Actor
	source     string
	compares   bool // rows with their links. A running service's links follow it instead
	defaultApp storage.Text
}

// intake takes links one by one, and stores them in batches.
type intake struct {
	job
	Tally
	apps      map[storage.Text]storage.Text // what a row may call each, to its id
	templates map[storage.Text]storage.Text
	// seen, if set, is told of each link that passed its own checks.
	seen func(*linkfile.Row, outcome)

	waiting  []linkfile.Row
	bytes    int
	copies   int            // the most that one link makes: its row, and a delivery to each receiver
	sent     chan *shipment // of the batch in flight, or nil
	first    map[digest]int // the line that first had a unique value
	done     int
	warnings map[string]int // a warning's index
}

func (im *Importer) newIntake(actor change.Actor, source string) *intake {
	return &intake{
		Tally: Tally{Errors: []Failure{}, Warnings: []Warning{}}, job: job{importer: im, actor: actor, source: source},
		first: map[digest]int{}, warnings: map[string]int{},
	}
}

func (in *intake) addAll(ctx context.Context, rows iter.Seq[linkfile.Row]) error {
	for row := range rows {
		if err := in.add(ctx, row); err != nil {
			return errors.Join(err, in.await(ctx))
		}
	}
	return in.flush(ctx)
}

func (in *intake) add(ctx context.Context, row linkfile.Row) error {
	link := &row.Link
	if row.Generated && link.ExternalID != "" { // it may name a link that is here
		holder, err := storedlinks.ByExternalID(in.importer.replica.DB.Reader(ctx), in.actor.AccountID, link.ExternalID)
		if err == nil {
			link.Slug = holder.Slug
		} else if !errors.Is(err, storage.ErrNotFound) {
			return err
		}
	}
	err := row.Err
	if err == nil {
		err = links.CheckArrival(link)
	}
	if err != nil {
		in.fail(row, err.Error())
		return nil
	} else if repeat := in.repeats(row); repeat != "" {
		in.fail(row, repeat)
		return nil
	}
	resolve := func(kind string, name *storage.Text, ids map[storage.Text]storage.Text) {
		if *name != "" && ids[*name] == "" {
			shown := storage.Cut(string(*name), 60)
			warning := fmt.Sprintf("the %s %q is dropped, since the account has no such %[1]s", kind, shown)
			row.Warnings = append(row.Warnings, warning)
			row.Omit(kind)
		}
		*name = ids[*name]
	}
	resolve("app", &link.AppID, in.apps)
	resolve("template", &link.TemplateID, in.templates)
	in.waiting = append(in.waiting, row)
	if in.copies == 0 {
		hooks, err := webhooks.Receivers(in.importer.replica.DB.Reader(ctx), in.actor.AccountID)
		if err != nil {
			return err
		}
		in.copies = 1 + len(hooks)
	}
	if in.bytes += weight(link); len(in.waiting)*in.copies >= batchLinks || in.bytes*in.copies >= batchBytes {
		return in.send(ctx)
	}
	return nil
}

// weight counts what can be long.
func weight(l *storedlinks.Link) int {
	bytes := len(l.Metadata) + len(l.Target) + len(l.RedirectURL) + len(l.FallbackURL) + len(l.ExpiredURL) +
		len(l.OGImageURL)
	for _, rule := range l.RoutingRules {
		bytes += len(rule.Target) + len(rule.RedirectURL) + len(rule.FallbackURL) + len(rule.Metadata)
	}
	return bytes
}

// flush returns once every link that was added is stored and counted.
func (in *intake) flush(ctx context.Context) error {
	if err := in.send(ctx); err != nil {
		return err
	}
	return in.await(ctx)
}

// send keeps one batch in flight, so that the next is read while it commits.
func (in *intake) send(ctx context.Context) error {
	if err := in.await(ctx); err != nil || len(in.waiting) == 0 {
		return err
	}
	s, sent := &shipment{job: &in.job, rows: in.waiting}, make(chan *shipment, 1)
	in.sent, in.waiting, in.bytes = sent, make([]linkfile.Row, 0, len(s.rows)), 0
	go func() {
		s.err = s.store(ctx)
		sent <- s
	}()
	return nil
}

func (in *intake) await(ctx context.Context) error {
	if in.sent == nil {
		return nil
	}
	s := <-in.sent
	if in.sent = nil; s.err != nil {
		return fmt.Errorf("stopped after %d new links; run it again to go on: %w", in.Created, s.err)
	}
	for i := range s.rows {
		in.count(ctx, &s.rows[i], s.outcomes[i])
	}
	return nil
}

func (in *intake) count(ctx context.Context, row *linkfile.Row, o outcome) {
	if in.seen != nil {
		in.seen(row, o)
	}
	switch {
	case o.Refusal != "":
		in.fail(*row, o.Refusal)
		return
	case !o.Exists:
		in.Created++
		if in.compares && !linkfile.Leads(&row.Link) && row.Link.ReferrerCustomerID == "" {
			in.warn(row.Line, "there is no destination, so the link leads to its app")
		}
	case len(o.Changes) == 0:
		in.Existing++
	}
	if !o.Exists || in.compares {
		for _, warning := range row.Warnings {
			in.warn(row.Line, warning)
		}
	}
	if in.done++; in.done%progressEvery == 0 {
		admin.Progress(ctx, "%d links", in.done)
	}
}

func (in *intake) fail(row linkfile.Row, why string) {
	if row.Generated {
		row.Link.Slug = ""
	}
	in.Errors = append(in.Errors, Failure{row.Line, storage.Cut(row.Link.Slug, 128), why})
}

func (in *intake) warn(line int, text string) {
	i, known := in.warnings[text]
	if !known {
		i, in.Warnings = len(in.Warnings), append(in.Warnings, Warning{Warning: text})
		in.warnings[text] = i
	}
	w := &in.Warnings[i]
	if w.Count++; line > 0 && len(w.Lines) < linesShown {
		w.Lines = append(w.Lines, line)
	}
}
