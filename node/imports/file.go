package imports

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/imports/linkfile"
	"tapline/node/links"
	"tapline/storage"
	storedlinks "tapline/storage/links"
)

const previewLinks = 10

// Report is what an import of a file did, or in a dry run would do.
type Report struct {
	DryRun bool            `json:"dry_run"`
	Format linkfile.Format `json:"format"`
	Tally
	Columns []linkfile.Column `json:"columns"`
	Dropped []string          `json:"dropped"` // columns that hold values
	Preview []Previewed       `json:"-"`
}

// Previewed is one of a file's first links.
type Previewed struct {
	linkfile.Row
	links.Outcome
}

// File imports the links of a file. What it stored before an error stays.
func (im *Importer) File(ctx context.Context, actor change.Actor, file *linkfile.File, dryRun bool) (Report, error) {
	report := Report{DryRun: dryRun, Format: file.Format, Columns: file.Columns, Dropped: file.Dropped()}
	if err := file.Check(); err != nil {
		return report, err
	}
	if err := im.replica.Cluster.CatchUp(ctx); err != nil {
		return report, err
	}
	appNames, templateNames, err := namesInFile(im.replica.DB.Reader(ctx), actor.AccountID)
	if err != nil {
		return report, err
	}
	in := im.newIntake(actor, string(file.Format))
	in.dryRun, in.apps, in.templates = dryRun, byIDOrName(appNames), byIDOrName(templateNames)
	in.seen = func(row linkfile.Row, outcome links.Outcome) {
		if len(report.Preview) < previewLinks && outcome.Refusal == "" {
			report.Preview = append(report.Preview, Previewed{row, outcome})
		}
	}
	for row := range file.Rows(im.replica.Now()) {
		if err := in.add(ctx, row); err != nil {
			return report, err
		}
	}
	err = in.flush(ctx)
	slices.SortStableFunc(in.Errors, func(a, b Failure) int { return cmp.Compare(a.Line, b.Line) })
	report.Tally = in.Tally
	return report, err
}

func (im *Importer) audit(ctx context.Context, actor change.Actor, action string, details any) error {
	encoded, err := json.Marshal(details)
	if err != nil {
		return err
	}
	object, err := fields.Parse(encoded)
	if err == nil {
		_, err = im.commands.Audit(ctx, change.Change{Actor: actor, Key: action, Fields: object})
	}
	return err
}

// namesInFile returns what a file calls each app and template, by id. That is its
// name, which holds in another account too, unless an older one has the name.
func namesInFile(q storage.Querier, accountID int64) (ofApps, ofTemplates map[storage.Text]storage.Text, err error) {
	appList, err := storedlinks.Apps(q, accountID)
	if err != nil {
		return nil, nil, err
	}
	templateList, err := storedlinks.Templates(q, accountID)
	return named(appList, func(a storedlinks.App) (string, string) { return a.ID, a.Name }),
		named(templateList, func(t storedlinks.Template) (string, string) { return t.ID, string(t.Name) }), err
}

func named[T any](list []T, identify func(T) (id, name string)) map[storage.Text]storage.Text {
	byID, taken := map[storage.Text]storage.Text{}, map[string]bool{}
	for _, item := range list {
		id, name := identify(item)
		if taken[name] {
			name = id
		}
		byID[storage.Text(id)], taken[name] = storage.Text(name), true
	}
	return byID
}

func byIDOrName(names map[storage.Text]storage.Text) map[storage.Text]storage.Text {
	ids := map[storage.Text]storage.Text{}
	for id, name := range names {
		ids[id], ids[name] = id, id
	}
	return ids
}
