package imports

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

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

// intake takes links one by one, and stores them in batches.
type intake struct {
	Tally
	importer  *Importer
	actor     change.Actor
	source    string
	dryRun    bool
	apps      map[storage.Text]storage.Text // what a row may call each, to its id
	templates map[storage.Text]storage.Text
	// seen, if set, is told of each link that passed its own checks.
	seen func(linkfile.Row, links.Outcome)

	waiting  []linkfile.Row
	bytes    int
	copies   int            // the most that one link makes: its row, and a delivery to each webhook
	sent     chan answer    // of the batch in flight, or nil
	first    map[digest]int // the line that first had a unique value
	warnings map[string]int // a warning's index
}

func (im *Importer) newIntake(actor change.Actor, source string) *intake {
	return &intake{
		Tally: Tally{Errors: []Failure{}, Warnings: []Warning{}}, importer: im, actor: actor, source: source,
		first: map[digest]int{}, warnings: map[string]int{},
	}
}

func (in *intake) add(ctx context.Context, row linkfile.Row) error {
	link := &row.Link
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
		}
		*name = ids[*name]
	}
	resolve("app", &link.AppID, in.apps)
	resolve("template", &link.TemplateID, in.templates)
	in.waiting = append(in.waiting, row)
	if in.copies == 0 {
		hooks, err := webhooks.OfAccount(in.importer.replica.DB.Reader(ctx), in.actor.AccountID)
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

func (in *intake) repeats(row linkfile.Row) string {
	unique := slices.DeleteFunc([][2]string{
		{"slug", row.Link.Slug},
		{"external_id", string(row.Link.ExternalID)},
		{"referrer_customer_id", string(row.Link.ReferrerCustomerID)},
	}, func(pair [2]string) bool { return pair[1] == "" })
	for _, pair := range unique {
		if line, ok := in.first[digestOf(pair)]; ok && line > 0 {
			return fmt.Sprintf("line %d has the same %s", line, pair[0])
		} else if ok {
			return "another link has the same " + pair[0]
		}
	}
	for _, pair := range unique {
		in.first[digestOf(pair)] = row.Line
	}
	return ""
}

// digest stands for a field and its value, which would keep its whole row in memory.
type digest [16]byte

func digestOf(pair [2]string) digest {
	sum := sha256.Sum256([]byte(pair[0] + "=" + pair[1]))
	return digest(sum[:])
}

// weight counts what can be long.
func weight(l *storedlinks.Link) int {
	bytes := len(l.Metadata) + len(l.Target) + len(l.RedirectURL) + len(l.FallbackURL) + len(l.ExpiredURL) +
		len(l.OGImageURL)
	for _, rule := range l.RoutingRules {
		bytes += len(rule.Target) + len(rule.RedirectURL) + len(rule.FallbackURL)
	}
	return bytes
}

// answer is what became of a batch.
type answer struct {
	rows     []linkfile.Row
	outcomes []links.Outcome
	err      error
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
	a, batch := answer{rows: in.waiting}, links.Arrivals{Actor: in.actor, Source: in.source}
	for _, row := range a.rows {
		batch.Links = append(batch.Links, row.Link)
	}
	sent := make(chan answer, 1)
	in.sent, in.waiting, in.bytes = sent, nil, 0
	go func() {
		if in.dryRun {
			a.outcomes, _, a.err = batch.Vet(in.importer.replica.DB.Reader(ctx))
		} else {
			a.outcomes, a.err = in.importer.commands.Links(ctx, batch)
		}
		sent <- a
	}()
	return nil
}

func (in *intake) await(ctx context.Context) error {
	if in.sent == nil {
		return nil
	}
	a := <-in.sent
	if in.sent = nil; a.err != nil {
		return fmt.Errorf("stopped after %d new links; run it again to go on: %w", in.Created, a.err)
	}
	for i, row := range a.rows {
		in.count(ctx, row, a.outcomes[i])
	}
	return nil
}

func (in *intake) count(ctx context.Context, row linkfile.Row, outcome links.Outcome) {
	if in.seen != nil {
		in.seen(row, outcome)
	}
	switch {
	case outcome.Refusal != "":
		in.fail(row, outcome.Refusal)
		return
	case outcome.Exists:
		in.Existing++
	default:
		in.Created++
		for _, warning := range row.Warnings {
			in.warn(row.Line, warning)
		}
	}
	if done := in.Created + in.Existing; done%progressEvery == 0 {
		admin.Progress(ctx, "%d links", done)
	}
}

func (in *intake) fail(row linkfile.Row, why string) {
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
