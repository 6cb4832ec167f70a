package links

import "tapline/storage"

// ImportStream is one kind of history of one service, as it is copied to an account.
type ImportStream struct {
	AccountID int64
	Source    string
	Name      string // the route that lists it
}

// ImportPosition is a row's place in its stream.
type ImportPosition struct {
	Time storage.Time `db:"last_time"`
	ID   string       `db:"last_id"`
}

// After reports whether p comes later than other.
func (p ImportPosition) After(other ImportPosition) bool {
	return p.Time > other.Time || p.Time == other.Time && p.ID > other.ID
}

// Reached returns the last row that was copied, or zero.
func (s ImportStream) Reached(q storage.Querier) (ImportPosition, error) {
	found, err := storage.Optional(storage.One[ImportPosition](q,
		`SELECT last_time, last_id FROM import_progress WHERE user_id = ? AND source = ? AND stream = ?`,
		s.AccountID, s.Source, s.Name))
	if found == nil {
		return ImportPosition{}, err
	}
	return *found, nil
}

// Advance belongs in the transaction that stores the rows.
func (s ImportStream) Advance(tx *storage.Tx, to ImportPosition) error {
	_, err := tx.Exec(`INSERT OR REPLACE INTO import_progress VALUES (?, ?, ?, ?, ?)`,
		s.AccountID, s.Source, s.Name, to.Time, to.ID)
	return err
}

var importedTables = map[string]struct{ table, time string }{
	"clicks": {"clicks", "clicked_at"}, "app-installs": {"app_installs", "created_at"},
	"app-opens": {"app_opens", "created_at"}, "events": {"events", "created_at"},
}

// Stored returns the ids of the account's rows that have one of the times.
// Opens and events have no index on their ids.
func (s ImportStream) Stored(q storage.Querier, times []storage.Time) (map[string]bool, error) {
	ids, history, millis := map[string]bool{}, importedTables[s.Name], make([]int64, len(times))
	for i, at := range times {
		millis[i] = int64(at)
	}
	err := storage.Each(q, func(id string) error {
		ids[id] = true
		return nil
	}, `SELECT id FROM `+history.table+` WHERE user_id = ? AND `+history.time+` IN (SELECT value FROM json_each(?))`,
		s.AccountID, storage.List(millis))
	return ids, err
}

// InstallOwner returns the account that has an install's id, or storage.ErrNotFound.
func InstallOwner(q storage.Querier, id string) (int64, error) {
	return storage.One[int64](q, `SELECT user_id FROM app_installs WHERE id = ?`, id)
}

// OpenClick returns the click behind a device's or an install's last open of a
// link before a time, or "". It looks at their last hundred opens.
func OpenClick(
	q storage.Querier, accountID, linkSeq int64, deviceID, installID storage.Text, before storage.Time,
) (storage.Text, error) {
	newest := func(whose string) string {
		return `(SELECT click_id FROM (SELECT click_id, link_seq, created_at FROM app_opens
			WHERE user_id = ?1 AND ` + whose + ` AND created_at <= ?5 ORDER BY created_at DESC LIMIT 100)
			WHERE link_seq = ?2 ORDER BY created_at DESC LIMIT 1)`
	}
	return storage.One[storage.Text](q, `SELECT coalesce(`+newest("device_id = ?3")+`, `+newest("install_id = ?4")+`)`,
		accountID, linkSeq, deviceID, installID, before)
}

// CountImportedClicks raises a link's counter by what its old service has counted since the last time.
func CountImportedClicks(tx *storage.Tx, link Link, counted int64) error {
	known, err := storage.One[int64](tx, `SELECT max(click_count) FROM imported_clicks WHERE link_seq = ?`, link.Seq)
	if err != nil || counted <= known {
		return err
	}
	if _, err := tx.Exec(`INSERT OR REPLACE INTO imported_clicks VALUES (?, ?, ?)`, link.Seq, link.AccountID, counted); err != nil {
		return err
	}
	return AddClicks(tx, map[int64]int64{link.Seq: counted - known})
}

// KeepImportedID gives a new row of apps or link_templates the id that it had at its
// old service, unless another account has that. It returns the row's id.
func KeepImportedID(tx *storage.Tx, table, id, old string) (string, error) {
	kept, err := tx.Exec(`UPDATE OR IGNORE `+table+` SET id = ? WHERE id = ?`, old, id)
	if kept.Changed == 0 {
		return id, err
	}
	return old, err
}

// NoteImportedClicks records the counts that new links were stored with.
func NoteImportedClicks(tx *storage.Tx, added []Link) error {
	var slugs []string
	for _, link := range added {
		if link.ClickCount > 0 {
			slugs = append(slugs, link.Slug)
		}
	}
	if len(slugs) == 0 {
		return nil
	}
	_, err := tx.Exec(`INSERT INTO imported_clicks SELECT seq, user_id, click_count FROM links
		WHERE user_id = ? AND slug IN (SELECT value FROM json_each(?))`, added[0].AccountID, storage.List(slugs))
	return err
}
