package apps

import "tapline/storage"

// Owned is an app with the name of its account.
type Owned struct {
	Username string `db:"username"`
	App
}

// OfEveryAccount returns all apps, oldest first.
func OfEveryAccount(q storage.Querier) ([]Owned, error) {
	return storage.All[Owned](q, `SELECT users.username, apps.* FROM apps JOIN users ON users.id = apps.user_id ORDER BY apps.seq`)
}
