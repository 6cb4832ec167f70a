package links

import "tapline/storage"

const expiredBefore = `kind = 'temporary' AND expires_at < ? AND expired_url IS NULL AND deleted_at IS NULL`

// Lapsed returns the Seq of an account's temporary links that expired before
// cutoff and have nowhere else to send a tap.
func Lapsed(q storage.Querier, accountID int64, cutoff storage.Time) ([]int64, error) {
	return storage.All[int64](q, `SELECT seq FROM links WHERE user_id = ? AND `+expiredBefore, accountID, cutoff)
}

// DeleteLapsed marks those of seqs as deleted that Lapsed would still return.
func DeleteLapsed(tx *storage.Tx, seqs []int64, cutoff storage.Time) (int64, error) {
	result, err := tx.Exec(`UPDATE links SET deleted_at = ? WHERE seq IN (SELECT value FROM json_each(?)) AND `+expiredBefore,
		tx.Now(), storage.List(seqs), cutoff)
	return result.Changed, err
}

// DeleteSomeExpired marks a slice of an account's expired temporary links as
// deleted, counts them, and reports whether they were the last.
func DeleteSomeExpired(tx *storage.Tx, accountID int64, expiredBy storage.Time) (deleted int64, done bool, err error) {
	result, err := tx.Exec(`UPDATE links SET deleted_at = ? WHERE seq IN (SELECT seq FROM links INDEXED BY links_by_expiry
		WHERE user_id = ? AND kind = 'temporary' AND expires_at <= ? AND deleted_at IS NULL ORDER BY expires_at, seq LIMIT ?)`,
		tx.Now(), accountID, expiredBy, sliceLinks)
	return result.Changed, result.Changed < sliceLinks, err
}

// DeletedBefore is an SQL condition on another table, whose column names a
// link: that the link was deleted before a bound time.
func DeletedBefore(table, column string) string {
	return `EXISTS (SELECT 1 FROM links WHERE links.seq = ` + table + `.` + column + ` AND links.deleted_at < ?)`
}
