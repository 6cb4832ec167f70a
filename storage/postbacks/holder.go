package postbacks

import (
	"tapline/storage"
	"tapline/storage/links"
)

// Holder returns the account that gets an app's postbacks from an address that names none, or storage.ErrNotFound.
//
// Anyone can type any store URL, so an account that came through signup is never one, as it is never in the
// shared host's association files. Among the others, the first to have had such a postback keeps them.
func Holder(q storage.Querier, storeID int64) (accountID int64, err error) {
	claims, err := storage.All[links.App](q, `SELECT a.user_id, a.ios_store_url FROM users u CROSS JOIN apps a ON a.user_id = u.id
		LEFT JOIN postback_holders h ON h.user_id = u.id AND h.store_id = ?1
		WHERE NOT u.tenant AND u.parent_id IS NULL AND instr(a.ios_store_url, ?1) ORDER BY h.seq NULLS LAST, a.seq`, storeID)
	if err != nil {
		return 0, err
	}
	for _, app := range claims {
		if app.StoreID() == storeID {
			return app.AccountID, nil
		}
	}
	return 0, storage.ErrNotFound
}
