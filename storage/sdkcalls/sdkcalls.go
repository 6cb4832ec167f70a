// Package sdkcalls holds which SDKs have called an account, for what, and what went wrong. It has no row for a
// single call, and nothing about a person.
package sdkcalls

import (
	"strings"

	"tapline/storage"
	"tapline/storage/retention"
)

// MaxPerKind is how many rows of one kind an app keeps. An SDK key is public, so anyone can invent versions and
// routes, and those must not push out another kind.
const MaxPerKind = 20

// Retention declares the family's table.
var Retention = []retention.Table{{
	Name: "sdk_calls", About: "Which SDKs have called, and for what",
	Age: "last_at", Since: "the last such call", Delete: retention.Days(90),
	Plain: "seq user_id kind app_id sdk_name sdk_version platform route code first_at last_at",
}}

// Kind is what a call did, or what was wrong with it. The words are stored.
type Kind string

// Calls that worked.
const (
	Any      Kind = "any" // from an app
	Install  Kind = "install"
	Credited Kind = "credited" // an install that a link earned
	Open     Kind = "open"     // of a link
	Event    Kind = "event"    // but an identify
	Identify Kind = "identify"
	Purchase Kind = "purchase"
	Server   Kind = "server"
)

// Calls that the account's team should know of.
const (
	UnknownRoute  Kind = "unknown_route"
	UnreadVersion Kind = "unread_version" // of an SDK whose protocol is known only from its source
	Refused       Kind = "refused"
)

// IsProblem reports whether the team has something to mend.
func (k Kind) IsProblem() bool { return k == UnknownRoute || k == UnreadVersion || k == Refused }

// Sort is what calls that share a row have in common. It travels through the outbox, so a field's number is part
// of a stored format and never changes.
type Sort struct {
	Kind       Kind   `db:"kind" cbor:"1,keyasint"`
	AppID      string `db:"app_id" cbor:"2,keyasint,omitempty"`
	SDKName    string `db:"sdk_name" cbor:"3,keyasint,omitempty"`
	SDKVersion string `db:"sdk_version" cbor:"4,keyasint,omitempty"`
	Platform   string `db:"platform" cbor:"5,keyasint,omitempty"`
	Route      string `db:"route" cbor:"6,keyasint,omitempty"`
	Code       string `db:"code" cbor:"7,keyasint,omitempty"`
}

// SDK is the name and the version, or "" for a caller that gave none.
func (s Sort) SDK() string { return strings.TrimSpace(s.SDKName + " " + s.SDKVersion) }

// Seen is a row.
type Seen struct {
	_ struct{} `skip:"seq user_id"`

	Sort
	FirstAt storage.Time `db:"first_at"`
	LastAt  storage.Time `db:"last_at"`
}

// Note stores that a call came, unless its account is gone, and forgets what was seen longest ago beyond MaxPerKind.
func Note(tx *storage.Tx, accountID int64, s Sort, at storage.Time) error {
	_, err := tx.Exec(`INSERT INTO sdk_calls
			(user_id, kind, app_id, sdk_name, sdk_version, platform, route, code, first_at, last_at)
		SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?9 FROM users WHERE id = ?1
		ON CONFLICT DO UPDATE SET first_at = min(first_at, ?9), last_at = max(last_at, ?9)`,
		accountID, string(s.Kind), s.AppID, s.SDKName, s.SDKVersion, s.Platform, s.Route, s.Code, at)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM sdk_calls WHERE seq IN (
		SELECT seq FROM sdk_calls INDEXED BY sdk_calls_by_sort WHERE user_id = ? AND kind = ? AND app_id = ?
		ORDER BY last_at DESC, seq DESC LIMIT -1 OFFSET ?)`, accountID, string(s.Kind), s.AppID, MaxPerKind)
	return err
}

// OfApp returns the rows of an app and those that name none, the most recent first.
func OfApp(q storage.Querier, accountID int64, appID string) ([]Seen, error) {
	return storage.All[Seen](q, `SELECT * FROM sdk_calls WHERE user_id = ? AND app_id IN (?, '')
		ORDER BY last_at DESC, seq DESC`, accountID, appID)
}
