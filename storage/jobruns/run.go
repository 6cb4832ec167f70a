// Package jobruns holds the runs of scheduled jobs: their claims and their history.
package jobruns

import (
	"cmp"
	"fmt"
	"time"

	"tapline/storage"
)

// Status is the state of a run, a job, or a table in a sweep.
type Status string

// A run is Running, Succeeded or Failed. A job can also be Pending or Skipped.
// A table is Swept, Skipped or Failed.
const (
	Pending   Status = "pending"
	Running   Status = "running"
	Succeeded Status = "succeeded"
	Swept     Status = "swept"
	Skipped   Status = "skipped"
	Failed    Status = "failed"
)

// Request says what a run is to do.
type Request struct {
	Trigger string       `db:"trigger" json:"trigger"` // hourly, daily, or the name of one job
	Table   storage.Text `db:"only_table" json:"table,omitempty"`
	Account storage.Text `db:"only_account" json:"account,omitempty"` // a username
}

// Covers reports whether the request includes an account.
func (r Request) Covers(username string) bool {
	return r.Account == "" || string(r.Account) == username
}

// Run is one firing of a trigger, or one request.
type Run struct {
	Seq int64 `db:"seq" json:"id,omitempty"`
	Request
	Slot       storage.Time `db:"slot" json:"slot"`
	Requested  bool         `db:"requested" json:"requested"`
	DryRun     bool         `json:"dry_run,omitempty"` // such a run is never stored
	Status     Status       `db:"status" json:"status"`
	NodeID     storage.Text `db:"node_id" json:"node_id"`
	Term       int64        `db:"term" json:"-"`
	Claims     int64        `db:"claims" json:"claims"` // over 1 if it was resumed
	StartedAt  storage.Time `db:"started_at" json:"started_at"`
	FinishedAt storage.Time `db:"finished_at" json:"finished_at"`
	Jobs       []Job        `db:"jobs,json" json:"jobs"`
}

// Job is what one job did in a run.
type Job struct {
	Name       string           `json:"name"`
	Status     Status           `json:"status"`
	DurationMS int64            `json:"duration_ms"`
	Counts     map[string]int64 `json:"counts"`
	Error      string           `json:"error,omitempty"`
	Notes      []string         `json:"notes,omitempty"`
	Tables     []Table          `json:"tables,omitempty"`
}

// Duration is how long the job took.
func (j Job) Duration() time.Duration { return time.Duration(j.DurationMS) * time.Millisecond }

// Table is what a job did to one table.
type Table struct {
	Name   string `json:"table"`
	Status Status `json:"status"`
	Tally
	Reason   string    `json:"reason,omitempty"` // why it was skipped
	Error    string    `json:"error,omitempty"`
	Accounts []Account `json:"accounts,omitempty"` // those with something to report
}

// AddAccount adds an account's share. It returns err, saying where it happened.
func (t *Table) AddAccount(username string, tally Tally, err error) error {
	t.Add(tally)
	share := Account{Username: username, Tally: tally}
	if err != nil {
		share.Error, t.Status, t.Error = err.Error(), Failed, cmp.Or(t.Error, err.Error())
		err = fmt.Errorf("%s of %s: %w", t.Name, username, err)
	}
	if err != nil || tally != (Tally{}) {
		t.Accounts = append(t.Accounts, share)
	}
	return err
}

// Account is one account's share of a Table.
type Account struct {
	Username string `json:"account"`
	Tally
	Error string `json:"error,omitempty"`
}

// Tally counts rows.
type Tally struct {
	Deleted int64 `json:"deleted"`
	Blanked int64 `json:"blanked"`
	Backlog int64 `json:"backlog"` // due, and waiting for the rollups or the next day's budget
}

// Add adds other to t.
func (t *Tally) Add(other Tally) {
	t.Deleted += other.Deleted
	t.Blanked += other.Blanked
	t.Backlog += other.Backlog
}
