package reports

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
)

// ErasedTransaction is a row of erased_events, with the hash of the id that it had.
type ErasedTransaction struct {
	activity.LiveOrErased
	Hash []byte `db:"hash"`
}

func transactionHash(accountID int64, id storage.Text) any {
	if id == "" {
		return nil
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%d:transaction:%s", accountID, id))
	return sum[:]
}

// keepTransactions sets those events aside one by one, to learn which row each becomes. It returns the others.
func keepTransactions(tx *storage.Tx, seqs []int64) (others []int64, err error) {
	found, err := storage.All[activity.Event](tx, `SELECT seq, user_id, transaction_id, original_transaction_id, store
		FROM events`+listed+` AND transaction_id IS NOT NULL ORDER BY seq`, storage.List(seqs))
	if err != nil {
		return nil, err
	}
	for _, e := range found {
		kept, err := tx.Exec(keepEvents, storage.List([]int64{e.Seq}))
		if err == nil && kept.Changed > 0 {
			hash := transactionHash(e.AccountID, e.TransactionID)
			err = traceTransaction(tx, e.AccountID, hash, transactionHash(e.AccountID, e.OriginalTransactionID), e.Store)
		}
		if err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(seqs), func(seq int64) bool {
		return slices.ContainsFunc(found, func(e activity.Event) bool { return e.Seq == seq })
	}), nil
}

// traceTransaction is for the row that was just added.
func traceTransaction(tx *storage.Tx, accountID int64, hash, originalHash any, store storage.Text) error {
	_, err := tx.Exec(`INSERT INTO erased_transactions SELECT max(seq), ?, ?, ?, ? FROM erased_events`,
		accountID, hash, originalHash, store)
	return err
}

// ErasedRepeat returns the erased transaction that a report repeats, by the rule of activity.DuplicatedEvents, or nil.
func ErasedRepeat(q storage.Querier, accountID int64, r activity.EventReport) (*ErasedTransaction, error) {
	return erasedBy(q, accountID, "hash", transactionHash(accountID, r.TransactionID), r.TransactionType, r.Store)
}

// ErasedOnPlay is activity.OnPlay for an erased purchase.
func ErasedOnPlay(q storage.Querier, accountID int64, orderID, token storage.Text) (*ErasedTransaction, error) {
	if orderID == "" {
		return erasedBy(q, accountID, "original_hash", transactionHash(accountID, token), activity.Purchase, activity.Play)
	}
	return erasedBy(q, accountID, "hash", transactionHash(accountID, orderID), activity.Purchase, activity.Play)
}

// However many share a made-up token, only the last 200 are read.
func erasedBy(
	q storage.Querier, accountID int64, column string, hash any, kind, store storage.Text,
) (*ErasedTransaction, error) {
	if hash == nil {
		return nil, nil
	}
	return storage.Optional(storage.One[ErasedTransaction](q, `SELECT e.*, t.hash FROM (
		SELECT * FROM erased_transactions WHERE user_id = ? AND `+column+` = ? ORDER BY event_seq DESC LIMIT 200) t
		CROSS JOIN erased_events e ON e.seq = t.event_seq
		WHERE e.transaction_type = ? AND coalesce(t.store = ?, true) ORDER BY e.created_at DESC, e.seq DESC LIMIT 1`,
		accountID, hash, kind, store))
}

// Refund counts a priced refund with the credit of its erased purchase, unless it has one already.
func (purchase ErasedTransaction) Refund(tx *storage.Tx, refund activity.Event) (added bool, err error) {
	if twin, err := erasedBy(tx, refund.AccountID, "hash", purchase.Hash, activity.Refund, refund.Store); twin != nil || err != nil {
		return false, err
	}
	const credit = `user_id, type, is_transaction, platform, matched_link_seq, tap, open_link_seq, open_tap, open_age,
		install_app_version, install_match_source, install_matched_link_seq, installed_at, install_matched, install_os, install_tap,
		ad_campaign_seq, install_ad_campaign_seq, install_country`
	return true, Adding(tx, ErasedEvents, func() error {
		if _, err := tx.Exec(`INSERT INTO erased_events (created_at, transaction_type, source,
			revenue, currency, revenue_base, base_currency, store_environment, `+credit+`)
			SELECT `+quarterOf("?")+`, ?, ?, ?, ?, ?, ?, ?, `+credit+` FROM erased_events WHERE seq = ?`,
			refund.CreatedAt, activity.Refund, refund.Source,
			refund.Revenue, refund.Currency, refund.RevenueBase, refund.BaseCurrency, refund.Environment, purchase.Seq); err != nil {
			return err
		}
		return traceTransaction(tx, refund.AccountID, purchase.Hash, nil, refund.Store)
	})
}
