package exports

import (
	"context"
	"fmt"

	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/exports"
)

// Every node stores every file, so an account can have only this many, written or not.
const maxFiles = 10

// A server key cannot delete a file, so it leaves room for those who can.
const maxFilesForServers = 8

// exportRequest is an export that has been checked and counted.
type exportRequest struct {
	Actor     change.Actor
	Facts     auditFacts
	Selection *exports.Selection `json:",omitempty"` // for a job
}

// auditFacts are what the audit log keeps of an export.
type auditFacts struct {
	Data  string `json:"data"`
	Rows  int64  `json:"rows"`
	Start string `json:"start"`
	End   string `json:"end"`
}

// begin audits an export, and queues it if it is large.
func begin(tx *storage.Tx, asked exportRequest) (*exports.Job, error) {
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
	if files >= maxFilesForServers && asked.Actor.Via == "server_key" {
		return nil, refusal.Conflict(fmt.Sprintf("A server key can start no large export while the account has %d files. "+
			"Read the rows in pages, or have an owner delete one.", maxFilesForServers))
	}
	if files >= maxFiles {
		return nil, refusal.Conflict(fmt.Sprintf("An account can keep %d export files. Delete one first.", maxFiles))
	}
	job, err := exports.AddJob(tx, asked.Facts.Data, *asked.Selection, asked.Facts.Rows)
	return &job, err
}

// discardJob stops a job, and ends its link. The primary then deletes its file.
func (s *Service) discardJob(ctx context.Context, asked change.Change) (ExportJob, error) {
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
