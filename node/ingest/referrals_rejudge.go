package ingest

import (
	"crypto/sha256"
	"fmt"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/backlog"
)

const rejudgings = backlog.Kind[rejudging]("activity.referrals")

// rejudging is the referrals of one referrer or one network, from a time on.
type rejudging struct {
	Referrer storage.Text `json:",omitzero"`
	IPHash   []byte       `json:",omitzero"`
	Since    storage.Time
	Position backlog.Position
}

// rejudgeReferrer is for news of a customer's devices that arrives after
// referrals which it should have been held against.
func rejudgeReferrer(tx *storage.Tx, accountID int64, customerID storage.Text, since storage.Time) error {
	if customerID == "" {
		return nil
	}
	return rejudge(tx, accountID, rejudging{Referrer: customerID, Since: since})
}

// rejudgeNetwork is the same for news of an install or an open on a network.
func rejudgeNetwork(tx *storage.Tx, accountID int64, ipHash []byte, since storage.Time) error {
	if len(ipHash) == 0 {
		return nil
	}
	return rejudge(tx, accountID, rejudging{IPHash: ipHash, Since: since})
}

func rejudge(tx *storage.Tx, accountID int64, r rejudging) error {
	if done, err := resumeRejudging(tx, accountID, &r); done || err != nil {
		return err
	}
	key := fmt.Sprintf("%x", sha256.Sum256(append([]byte(r.Referrer), r.IPHash...)))
	queued, err := rejudgings.Unfinished(tx, accountID, key)
	if err != nil {
		return err
	}
	if queued != nil && max(queued.Since, queued.Position.At) <= max(r.Since, r.Position.At) {
		r.Since, r.Position = max(queued.Since, queued.Position.At), backlog.Position{}
	}
	_, err = rejudgings.Queue(tx, accountID, key, r)
	return err
}

func resumeRejudging(tx *storage.Tx, accountID int64, r *rejudging) (done bool, err error) {
	rows := activity.ReferralsMadeSince(accountID, r.Referrer, r.Since)
	if r.Referrer == "" {
		rows = activity.ReferralsOnNetworkSince(accountID, r.IPHash, r.Since)
	}
	return backlog.Walk(tx, &r.Position, func(seq int64) error {
		installID, err := activity.ReferredInstall(tx, seq)
		if err != nil {
			return err
		}
		return settleReferrals(tx, accountID, installID)
	}, rows)
}
