package accounts

import "tapline/storage"

// EverExisted reports whether there has been any account, even one that was deleted.
func EverExisted(q storage.Querier) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'users')`)
}
