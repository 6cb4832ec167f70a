package jobruns

import (
	"encoding/json"

	"tapline/storage"
)

// Outcome is how a job last ended.
type Outcome struct {
	Name        string           `db:"name"`
	Failed      bool             `db:"failed"`
	DurationMS  int64            `db:"duration_ms"`
	Counts      map[string]int64 `db:"counts,json"`
	FinishedAt  storage.Time     `db:"finished_at"`
	SucceededAt storage.Time     `db:"succeeded_at"`
}

// SetOutcome notes that a job has just ended.
func SetOutcome(tx *storage.Tx, job Job) error {
	counts, err := json.Marshal(job.Counts)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT OR REPLACE INTO job_outcomes
		VALUES (?1, ?2, ?3, ?4, ?5, iif(?2, (SELECT succeeded_at FROM job_outcomes WHERE name = ?1), ?5))`,
		job.Name, job.Status == Failed, job.DurationMS, string(counts), tx.Now())
	return err
}

// Outcomes returns the outcome of every job that has run.
func Outcomes(q storage.Querier) ([]Outcome, error) {
	return storage.All[Outcome](q, `SELECT * FROM job_outcomes ORDER BY name`)
}
