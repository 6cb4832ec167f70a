// Package postbacks holds the copies of SKAdNetwork's and AdAttributionKit's postbacks.
// They name no device, so nothing joins them to installs, and no other report counts them.
package postbacks

import (
	"time"

	"tapline/storage"
	"tapline/storage/retention"
)

// RefusalDays is how long the counts of refused requests are kept.
const RefusalDays = 90

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "postbacks", About: "Apple's postback copies, which name no device or person",
	Fate:  "They last as long as the account, since a stored id is what keeps a replay from counting.",
	Plain: "seq user_id id period store_id network source kind interaction value standing received_at",
}, {
	Name: "postback_holders", About: "The App Store ids whose postbacks an account has had from a shared host",
	Plain: "seq user_id store_id",
}, {
	Name: "postback_refusals", About: "Counts of the postbacks that were refused",
	Age: "quarter_at", Delete: retention.Days(RefusalDays),
	Plain: "seq user_id quarter_at reason requests",
}}

// What an ad led to, as AdAttributionKit spells it.
const (
	Download     = "download"
	Redownload   = "redownload"
	Reengagement = "re-engagement"
)

// How the ad was met.
const (
	View  = "view"
	Click = "click"
)

// Only a postback that Won is in the figures.
const (
	Won         = "won"
	Lost        = "lost"        // another network earned the install
	Development = "development" // signed with one of Apple's keys for testing
)

// Postback is what a verified copy says. Apple signs neither Value nor, in AdAttributionKit, Interaction.
type Postback struct {
	ID          string       `db:"id" cbor:"1,keyasint"`
	Period      int          `db:"period" cbor:"2,keyasint"` // the conversion window, from 0
	StoreID     int64        `db:"store_id" cbor:"3,keyasint"`
	Network     string       `db:"network" cbor:"4,keyasint"`
	Source      string       `db:"source" cbor:"5,keyasint"` // the source identifier, or before version 4 the campaign id
	Kind        string       `db:"kind" cbor:"6,keyasint"`
	Interaction storage.Text `db:"interaction" cbor:"7,keyasint"`
	Value       storage.Text `db:"value" cbor:"8,keyasint"` // 0 to 63, low, medium or high
	Standing    string       `db:"standing" cbor:"9,keyasint"`
}

// Arrival is a postback, or the refusal of one, on its way to an account.
type Arrival struct {
	AccountID int64        `cbor:"1,keyasint"`
	At        storage.Time `cbor:"2,keyasint"`
	Postback  Postback     `cbor:"3,keyasint"`
	Shared    bool         `cbor:"4,keyasint"` // its address named no account
	Refusal   string       `cbor:"5,keyasint"` // the reason; Postback is then empty
}

// Owner gives the record its account's share of the outbox.
func (a Arrival) Owner() int64 { return a.AccountID }

// Add stores an arrival, unless its account is gone. The first copy of a postback stands.
func Add(tx *storage.Tx, a Arrival) error {
	at, p := min(a.At, tx.Now()), a.Postback
	if a.Refusal != "" {
		// Every zone's days begin on a quarter of an hour.
		_, err := tx.Exec(`INSERT INTO postback_refusals (user_id, quarter_at, reason, requests) SELECT id, ?, ?, 1 FROM users WHERE id = ?
			ON CONFLICT DO UPDATE SET requests = requests + 1`, storage.At(at.UTC().Truncate(15*time.Minute)), a.Refusal, a.AccountID)
		return err
	}
	_, err := tx.Exec(`INSERT INTO postbacks (user_id, id, period, store_id, network, source, kind, interaction, value, standing, received_at)
		SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM users WHERE id = ? ON CONFLICT DO NOTHING`,
		p.ID, p.Period, p.StoreID, p.Network, p.Source, p.Kind, p.Interaction, p.Value, p.Standing, at, a.AccountID)
	if err != nil || !a.Shared {
		return err
	}
	_, err = tx.Exec(`INSERT INTO postback_holders (user_id, store_id) SELECT id, ? FROM users WHERE id = ? ON CONFLICT DO NOTHING`,
		p.StoreID, a.AccountID)
	return err
}

// Has reports whether an account has a postback already.
func Has(q storage.Querier, accountID int64, p Postback) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM postbacks WHERE user_id = ? AND id = ? AND period = ?)`,
		accountID, p.ID, p.Period)
}

// Any reports whether an account has ever had a postback.
func Any(q storage.Querier, accountID int64) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM postbacks WHERE user_id = ?)`, accountID)
}
