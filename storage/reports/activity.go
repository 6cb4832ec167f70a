package reports

import (
	"tapline/storage"
	"tapline/storage/activity"
)

// Activity is the newest of what an install or a customer did.
type Activity struct {
	Events   []activity.Event
	Opens    []activity.Open
	Sessions []activity.Session
}

// The most rows of an Activity.
const (
	MostEvents   = 200
	MostOpens    = 50
	MostSessions = 20
)

// RecentEvents returns an account's newest.
func RecentEvents(q storage.Querier, accountID int64, limit int) ([]activity.Event, error) {
	return storage.All[activity.Event](q, `SELECT * FROM events WHERE user_id = ?
		ORDER BY created_at DESC, seq DESC LIMIT ?`, accountID, limit)
}

// ActivityOfInstall returns an install's activity.
func ActivityOfInstall(q storage.Querier, accountID int64, installID string) (Activity, error) {
	return readActivity(q, `install_id = ?2`, `install_id = ?2`, accountID, installID)
}

// readActivity takes the condition for events and sessions, and that for opens.
// Sorting on an expression keeps SQLite off the indexes by time.
func readActivity(q storage.Querier, own, opened string, accountID int64, id string) (a Activity, err error) {
	const newest = ` ORDER BY +created_at DESC, seq DESC LIMIT ?3`
	a.Events, err = storage.All[activity.Event](q, `SELECT * FROM events WHERE user_id = ?1 AND `+own+newest, accountID, id, MostEvents)
	if err != nil {
		return a, err
	}
	a.Opens, err = storage.All[activity.Open](q, `SELECT * FROM app_opens WHERE user_id = ?1 AND `+opened+newest, accountID, id, MostOpens)
	if err != nil {
		return a, err
	}
	a.Sessions, err = storage.All[activity.Session](q, `SELECT * FROM app_sessions WHERE user_id = ?1 AND `+own+`
		ORDER BY +started_at DESC, seq DESC LIMIT ?3`, accountID, id, MostSessions)
	return a, err
}
