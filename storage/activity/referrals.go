package activity

import (
	"tapline/storage"
	"tapline/storage/backlog"
)

// ReferralStatus is whether a referral counts.
type ReferralStatus string

// A referral is rejected by a fraud rule that its app blocks.
const (
	ReferralConverted ReferralStatus = "converted"
	ReferralRejected  ReferralStatus = "rejected"
)

// The fraud rules that only referrals have.
const (
	SameDevice  = "referral_same_device"
	SameNetwork = "referral_same_network"
)

// Referral is one row. An install has at most one.
type Referral struct {
	Seq             int64          `db:"seq"`
	ID              string         `db:"id"`
	AccountID       int64          `db:"user_id"`
	CreatedAt       storage.Time   `db:"created_at"`
	InstallID       string         `db:"install_id"`
	ReferrerID      storage.Text   `db:"referrer_customer_id"`
	RefereeID       storage.Text   `db:"referee_customer_id"`
	LinkSeq         int64          `db:"link_seq"`
	LinkSlug        string         `db:"link_slug"`
	MatchSource     storage.Text   `db:"match_source"`
	MatchConfidence storage.Text   `db:"match_confidence"`
	Status          ReferralStatus `db:"status"`
	FraudFlags      []string       `db:"fraud_flags,json"`
	BlockedBy       []string       `db:"blocked_by,json"`
}

// ReferralOfInstall returns an install's referral, or nil.
func ReferralOfInstall(q storage.Querier, accountID int64, installID string) (*Referral, error) {
	return storage.Optional(storage.One[Referral](q, `SELECT * FROM referrals WHERE user_id = ? AND install_id = ?`,
		accountID, installID))
}

// ReplaceReferral makes wanted an install's referral in place of stored. Either can be
// nil. It gives wanted its id, which is that of stored if there is one.
func ReplaceReferral(tx *storage.Tx, stored, wanted *Referral) (err error) {
	switch {
	case stored != nil && wanted != nil:
		wanted.Seq, wanted.ID = stored.Seq, stored.ID
		err = storage.Save(tx, "referrals", *stored, *wanted)
	case stored != nil:
		_, err = tx.Exec(`DELETE FROM referrals WHERE seq = ?`, stored.Seq)
	case wanted != nil:
		wanted.ID = storage.NewID()
		wanted.Seq, err = storage.Insert(tx, "referrals", *wanted)
	}
	return err
}

// ReferredInstall returns the install of a referral, or "".
func ReferredInstall(q storage.Querier, seq int64) (storage.Text, error) {
	return storage.One[storage.Text](q, `SELECT (SELECT install_id FROM referrals WHERE seq = ?)`, seq)
}

// ReferralsMadeSince is a customer's referrals from a time on.
func ReferralsMadeSince(accountID int64, referrerID storage.Text, since storage.Time) backlog.Range {
	return backlog.Range{
		Index: `referrals INDEXED BY referrals_by_referrer WHERE user_id = ?1 AND referrer_customer_id = ?2`,
		Time:  "created_at", Since: since, Args: []any{accountID, referrerID},
	}
}

// ReferralsOnNetworkSince is the referrals from a time on whose installs came from one network.
func ReferralsOnNetworkSince(accountID int64, ipHash []byte, since storage.Time) backlog.Range {
	return backlog.Range{
		Index: `referrals INDEXED BY referrals_by_time WHERE user_id = ?1`, Time: "created_at", Since: since,
		Wanted: `(SELECT ip_hash FROM app_installs WHERE id = referrals.install_id) = ?2`, Args: []any{accountID, ipHash},
	}
}
