// Package alerts holds an account's alerts, its choice of them, and their unsent mail.
package alerts

import (
	"tapline/storage"
	"tapline/storage/retention"
)

// MailDays is how long a mail is tried.
const MailDays = 30

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "alerts", About: "Alerts, with the campaign or version that each names",
	Age: "raised_at", Delete: retention.Days(180), Only: "resolved_at IS NOT NULL", Fate: "An open one stays.",
	Plain:    "seq id user_id kind subject title detail ending raised_at resolved_at",
	Mentions: "title detail",
}, {
	Name: "alert_mails", About: "Mail about an alert that is not sent yet",
	Age: "created_at", Delete: retention.Days(MailDays),
	Plain: "seq user_id alert_id person_id resolved failures created_at",
}, {
	Name: "alert_settings", About: "Which alerts an account wants, and who on its team gets their mail",
	Plain: "user_id kinds_off person_ids",
}, {
	Name: "alert_files", About: "The association files that are watched",
	Plain: "seq user_id url bad_since",
}}

// Kind is what is watched.
type Kind string

// A Test is asked for, and is never open.
const (
	Matching Kind = "matching"
	Installs Kind = "installs"
	Revenue  Kind = "revenue"
	Files    Kind = "association_files"
	Webhooks Kind = "webhooks"
	Test     Kind = "test"
)

// Kinds can each be turned off.
var Kinds = []Kind{Matching, Installs, Revenue, Files, Webhooks}

// IsFigure reports whether the kind has a usual range, which can change.
func (k Kind) IsFigure() bool { return k == Matching || k == Installs || k == Revenue }

// How an alert ends.
const (
	Recovered storage.Text = "recovered"
	Settled   storage.Text = "settled"   // it lasted so long that it is the usual
	Expected  storage.Text = "expected"  // someone said that it is the usual now
	Unwatched storage.Text = "unwatched" // its kind was turned off, or its subject is gone
)

// Alert is a row, under the API's names.
type Alert struct {
	Seq       int64  `db:"seq" json:"-"`
	AccountID int64  `db:"user_id" json:"-"`
	Subject   string `db:"subject" json:"-"` // with Kind, it has one open alert at most

	ID         string       `db:"id" json:"id" jsonschema:"The alert's own id, which its webhook events have too."`
	Kind       Kind         `db:"kind" json:"kind" jsonschema:"What is watched."`
	Title      storage.Text `db:"title" json:"title" jsonschema:"What went wrong, in one line."`
	Detail     storage.Text `db:"detail" json:"detail" jsonschema:"The figures when it was raised, and what to look at."`
	RaisedAt   storage.Time `db:"raised_at" json:"raised_at" openapi:"required" jsonschema:"When it was raised."`
	ResolvedAt storage.Time `db:"resolved_at" json:"resolved_at" jsonschema:"When it cleared, or null while it is open."`
	Ending     storage.Text `db:"ending" json:"ending" jsonschema:"Why it cleared. Null while it is open, and for a test."`
}

// Choices lists the closed sets for the API's document.
func (Alert) Choices() map[string][]string {
	return map[string][]string{
		"kind":   append(KindNames(), string(Test)),
		"ending": {string(Recovered), string(Settled), string(Expected), string(Unwatched)},
	}
}

// KindNames spells Kinds.
func KindNames() (names []string) {
	for _, kind := range Kinds {
		names = append(names, string(kind))
	}
	return names
}

// IsOpen reports whether the alert has yet to clear.
func (a Alert) IsOpen() bool { return a.ResolvedAt == 0 }

// Add stores an alert as raised now.
func Add(tx *storage.Tx, a Alert) (_ Alert, err error) {
	a.ID, a.RaisedAt = storage.NewID(), tx.Now()
	a.Seq, err = storage.Insert(tx, "alerts", a)
	return a, err
}

// Resolve closes an open alert.
func Resolve(tx *storage.Tx, open Alert, ending storage.Text) (Alert, error) {
	closed := open
	closed.ResolvedAt, closed.Ending = tx.Now(), ending
	return closed, storage.Save(tx, "alerts", open, closed)
}

// ByID returns one of an account's alerts, or storage.ErrNotFound.
func ByID(q storage.Querier, accountID int64, id string) (Alert, error) {
	return storage.One[Alert](q, `SELECT * FROM alerts WHERE id = ? AND user_id = ?`, id, accountID)
}

// Open returns an account's open alerts, newest first.
func Open(q storage.Querier, accountID int64) ([]Alert, error) {
	return storage.All[Alert](q, `SELECT * FROM alerts WHERE user_id = ? AND resolved_at IS NULL ORDER BY seq DESC`, accountID)
}

// Past returns a page of the others, newest first.
func Past(q storage.Querier, accountID int64, limit, offset int) ([]Alert, error) {
	return storage.All[Alert](q, `SELECT * FROM alerts WHERE user_id = ? AND resolved_at IS NOT NULL
		ORDER BY raised_at DESC, seq DESC LIMIT ? OFFSET ?`, accountID, limit, offset)
}

// Since returns the alerts that have been open at any moment from a time on, oldest first.
func Since(q storage.Querier, accountID int64, from storage.Time) ([]Alert, error) {
	return storage.All[Alert](q, `SELECT * FROM alerts WHERE user_id = ? AND (resolved_at IS NULL OR resolved_at >= ?) ORDER BY seq`,
		accountID, from)
}
