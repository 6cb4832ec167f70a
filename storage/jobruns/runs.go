package jobruns

import "tapline/storage"

// Enqueue asks for a run, which the primary starts within moments, and returns
// its Seq. It joins an equal request that has not started.
func Enqueue(tx *storage.Tx, request Request) (int64, error) {
	waiting, err := storage.Optional(storage.One[int64](tx, `SELECT seq FROM job_runs
		WHERE status = 'running' AND claims = 0 AND trigger = ? AND only_table IS ? AND only_account IS ?`,
		request.Trigger, request.Table, request.Account))
	if err != nil {
		return 0, err
	} else if waiting != nil {
		return *waiting, nil
	}
	return storage.Insert(tx, "job_runs", Run{Request: request, Slot: tx.Now(), Requested: true, Status: Running, Jobs: []Job{}})
}

// Fire adds the run of a scheduled slot, unless that slot has had one.
func Fire(tx *storage.Tx, trigger string, slot storage.Time) error {
	_, err := tx.Exec(`INSERT INTO job_runs (trigger, slot, requested, status, term, claims, jobs)
		VALUES (?, ?, 0, 'running', 0, 0, '[]') ON CONFLICT DO NOTHING`, trigger, slot)
	if err != nil {
		return err
	}
	return SetFiredThrough(tx, trigger, slot)
}

// FiredThrough returns the time up to which a trigger's slots are dealt with.
// It is zero until a primary has seen the trigger.
func FiredThrough(q storage.Querier, trigger string) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT max(fired_through) FROM job_triggers WHERE trigger = ?`, trigger)
}

// SetFiredThrough moves what FiredThrough returns.
func SetFiredThrough(tx *storage.Tx, trigger string, through storage.Time) error {
	_, err := tx.Exec(`INSERT OR REPLACE INTO job_triggers VALUES (?, ?)`, trigger, through)
	return err
}

// Open returns the runs that have not finished, oldest first.
func Open(q storage.Querier) ([]Run, error) {
	return storage.All[Run](q, `SELECT * FROM job_runs WHERE status = 'running' ORDER BY seq`)
}

// BySeq returns a run, or storage.ErrNotFound.
func BySeq(q storage.Querier, seq int64) (Run, error) {
	return storage.One[Run](q, `SELECT * FROM job_runs WHERE seq = ?`, seq)
}

// History returns the latest runs, newest first.
func History(q storage.Querier, limit int) ([]Run, error) {
	return storage.All[Run](q, `SELECT * FROM job_runs ORDER BY seq DESC LIMIT ?`, limit)
}

// Save writes what differs between a run as it was read and as it should be.
func Save(tx *storage.Tx, stored, changed Run) error {
	return storage.Save(tx, "job_runs", stored, changed)
}

// AddCount adds n to one count of one of a run's jobs.
func AddCount(tx *storage.Tx, seq int64, job, count string, n int64) error {
	path, err := storage.One[string](tx, `SELECT job.fullkey || '.counts.' || ?3 FROM job_runs, json_each(jobs) job
		WHERE seq = ?1 AND job.value ->> 'name' = ?2`, seq, job, count)
	if err == nil {
		_, err = tx.Exec(`UPDATE job_runs SET jobs = json_set(jobs, ?2, coalesce(jobs ->> ?2, 0) + ?3) WHERE seq = ?1`, seq, path, n)
	}
	return err
}

// LastFinished returns the Seq of the newest finished run of any of triggers, or zero.
func LastFinished(q storage.Querier, triggers ...string) (int64, error) {
	return storage.One[int64](q, `SELECT (SELECT seq FROM job_runs
		WHERE status != 'running' AND +trigger IN (SELECT value FROM json_each(?)) ORDER BY seq DESC LIMIT 1)`, storage.List(triggers))
}

// Page returns a part of the history, newest first. An empty trigger keeps all.
func Page(q storage.Querier, trigger string, limit, offset int) ([]Run, error) {
	return storage.All[Run](q, `SELECT * FROM job_runs WHERE ?1 IN ('', trigger) ORDER BY seq DESC LIMIT ?2 OFFSET ?3`,
		trigger, limit, offset)
}
