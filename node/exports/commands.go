package exports

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"

	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/node/reports"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/exports"
)

// Totals is the value of `data` that exports a report, and not raw rows.
const Totals = "analytics"

// Every node stores every file, so an account can have only this many, written or not.
const maxFiles = 10

// request is an export that has been checked and counted.
type request struct {
	Actor     change.Actor
	Facts     facts
	Selection *exports.Selection `json:",omitempty"` // for a job
}

// facts are what the audit log keeps of an export.
type facts struct {
	Data  string `json:"data"`
	Rows  int64  `json:"rows"`
	Start string `json:"start"`
	End   string `json:"end"`
}

// CSV takes the parameters of a report, and `data`. It either answers with the
// file, on the writer that it then asks for, or returns the job that it queued.
func (s *Service) CSV(ctx context.Context, actor change.Actor, account accounts.Account, params url.Values, writer func() http.ResponseWriter) (*ExportJob, error) {
	data := cmp.Or(params.Get("data"), Totals)
	params = maps.Clone(params)
	params.Del("data")
	query, err := reports.ParseQuery(params, s.replica.Clock())
	if err != nil {
		return nil, err
	}
	asked := request{Actor: actor, Facts: facts{Data: data, Start: query.Window.Start, End: query.Window.End}}
	if data == Totals {
		return nil, s.sendTotals(ctx, account, query, asked, writer)
	}
	dataset := exports.Datasets[data]
	selection, rows, err := s.choose(ctx, account, dataset, query)
	if err != nil {
		return nil, err
	}
	if asked.Facts.Rows = rows; rows > s.settings.ExportStreamMaxRows {
		asked.Selection = &selection
	}
	job, err := s.begin(ctx, asked)
	switch {
	case err != nil:
		return nil, err
	case job != nil:
		return new(s.show(*job)), nil
	}
	return nil, s.stream(ctx, dataset, selection, func() http.ResponseWriter { return asFile(writer(), asked.Facts.Data, rows) })
}

func (s *Service) choose(ctx context.Context, account accounts.Account, dataset *exports.Dataset, query reports.Query) (selection exports.Selection, rows int64, err error) {
	if dataset == nil {
		return selection, 0, refusal.InvalidField("data", "must be analytics, clicks, installs, opens or events")
	}
	for _, filter := range query.Filters {
		if !dataset.Source.Has(filter.Dimension) {
			return selection, 0, refusal.Invalid("%s cannot be filtered by %s", dataset.Name, filter.Dimension).
				About(string(filter.Dimension))
		}
	}
	if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return selection, 0, err
	}
	selection = s.everything(account)
	selection.Filters = query.Filters
	selection.Since, selection.Until = query.Window.Span()
	selection, rows, err = dataset.Fix(s.replica.DB.Reader(ctx), selection)
	if most := s.settings.ExportMaxRows; rows > most {
		refused := refusal.New(http.StatusUnprocessableEntity, "export_too_large",
			fmt.Sprintf("The export has %d rows, and the limit is %d. Choose a shorter period.", rows, most))
		refused.Rows, refused.MaxRows = rows, most
		err = refused
	}
	return selection, rows, err
}

func (s *Service) everything(account accounts.Account) exports.Selection {
	return exports.Selection{AccountID: account.ID, ReengagementHours: s.reporter.ReengagementHours}
}

// begin audits an export, and queues it if it is large.
func begin(tx *storage.Tx, asked request) (*exports.Job, error) {
	err := change.Audit(tx, asked.Actor, "data.exported", asked.Facts.Data, nil, asked.Facts)
	if err != nil || asked.Selection == nil {
		return nil, err
	}
	jobs, err := exports.JobsOf(tx, asked.Actor.AccountID)
	if err != nil {
		return nil, err
	}
	files := 0
	for _, job := range jobs {
		if job.ExpiresAt == 0 || job.ExpiresAt > tx.Now() {
			files++
		}
	}
	if files >= maxFiles {
		return nil, refusal.Conflict(fmt.Sprintf("An account can keep %d export files. Delete one first.", maxFiles))
	}
	job, err := exports.AddJob(tx, asked.Facts.Data, *asked.Selection, asked.Facts.Rows)
	return &job, err
}

// Discard stops a job, and ends its link. The primary then deletes its file.
func (s *Service) Discard(ctx context.Context, asked change.Change) (ExportJob, error) {
	job, err := s.discard(ctx, asked)
	return s.show(job), err
}

func discard(tx *storage.Tx, asked change.Change) (exports.Job, error) {
	job, err := ownJob(tx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return job, refusal.IfMissing(err, noExport)
	}
	if err := job.Expire(tx); err != nil {
		return job, err
	}
	if err := change.Audit(tx, asked.Actor, "export.deleted", job.ID, nil, nil); err != nil {
		return job, err
	}
	return exports.JobByID(tx, job.ID)
}
