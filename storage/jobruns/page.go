package jobruns

import "tapline/storage"

// Page returns a part of the history, newest first. An empty trigger keeps all.
func Page(q storage.Querier, trigger string, limit, offset int) ([]Run, error) {
	return storage.All[Run](q, `SELECT * FROM job_runs WHERE ?1 IN ('', trigger) ORDER BY seq DESC LIMIT ?2 OFFSET ?3`, trigger, limit, offset)
}
