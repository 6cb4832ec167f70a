package privacy

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/retention"
)

func (n name) hash(accountID int64) string {
	return hash(accountID, retention.Subject("name:"+n.Kind), n.Text)
}

// saveNames also stores the empty name, so that Late knows of every erasure.
func saveNames(tx *storage.Tx, accountID int64, names []name) error {
	hashes := []string{name{}.hash(accountID)}
	for _, n := range names {
		hashes = append(hashes, n.hash(accountID))
	}
	_, err := tx.Exec(`INSERT OR IGNORE INTO erased_names SELECT ?, ?, value FROM json_each(?)`, accountID, tx.Now(), storage.List(hashes))
	return err
}

// Late knows the erasures that overtook some of an account's records. Their
// searches could not find those records, so Scrub does it as they are stored.
type Late struct {
	accountID int64
	erasedAt  map[string]storage.Time
	last      storage.Time
}

// LateSince is for records that were received at a time or after it.
func LateSince(q storage.Querier, accountID int64, received storage.Time) (Late, error) {
	late := Late{accountID: accountID, erasedAt: map[string]storage.Time{}}
	err := storage.Each(q, func(t tombstone) error {
		late.erasedAt[t.Hash], late.last = t.ErasedAt, t.ErasedAt
		return nil
	}, `SELECT * FROM erased_names WHERE user_id = ? AND erased_at >= ? ORDER BY erased_at`, accountID, int64(received))
	return late, err
}

// Overtook reports whether anyone was erased while a record was on its way.
func (l Late) Overtook(received storage.Time) bool { return l.last != 0 && received <= l.last }

func (l Late) scrubber(received storage.Time) scrubber {
	return func(n name, _ string) bool { return l.erasedAt[n.hash(l.accountID)] >= received }
}

// Scrub takes those people out of the table's Mentions in a row, which points to a struct.
func (l Late) Scrub(table retention.Table, received storage.Time, row any) {
	if l.Overtook(received) {
		l.scrubber(received).fields(table, row)
	}
}

// OwnsQuery reports whether a tap's forwarded query says that one of them tapped.
func (l Late) OwnsQuery(received storage.Time, query storage.JSON) bool {
	return l.Overtook(received) && l.scrubber(received).ownsQuery(string(query))
}

// ScrubID is Late.Scrub for a customer's id, in a row that names them as its referrer.
func ScrubID(table retention.Table, id string, row any) {
	id = normalize(id)
	scrubber(func(n name, _ string) bool {
		return n.Text == id && (n.Kind == asCustomer || n.Kind == anywhere && mayBeUnique(id))
	}).fields(table, row)
}

func (known scrubber) fields(table retention.Table, row any) {
	eachField(row, table.Mentions.Names(), func(column string, field reflect.Value) {
		if field.Kind() == reflect.String {
			field.SetString(known.column(column, field.String()))
			return
		}
		text, _ := json.Marshal(field.Interface()) // it is stored as JSON
		if clean := known.column(column, string(text)); clean != string(text) {
			field.SetZero()
			_ = json.Unmarshal([]byte(clean), field.Addr().Interface()) // the same, less some values
		}
	})
}

// Anonymize zeroes the fields whose columns the table declares personal, in a row that points to a struct.
func Anonymize(table retention.Table, row any) {
	eachField(row, table.PersonalColumns(), func(_ string, field reflect.Value) { field.SetZero() })
}

func eachField(row any, columns []string, visit func(column string, field reflect.Value)) {
	value := reflect.ValueOf(row).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		if column, _, _ := strings.Cut(field.Tag.Get("db"), ","); slices.Contains(columns, column) {
			visit(column, value.FieldByIndex(field.Index))
		}
	}
}
