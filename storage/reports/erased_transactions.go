package reports

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/activity"
)

// ErasedTransaction is a row of erased_events, with the hash of the id that it had.
type ErasedTransaction struct {
	activity.LiveOrErased
	Hash []byte `db:"hash"`
}

// TransactionHash stands for a transaction's id, or a token, where that may not be kept. It is nil for none.
func TransactionHash(accountID int64, id storage.Text) []byte {
	if id == "" {
		return nil
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%d:transaction:%s", accountID, id))
	return sum[:]
}

// keepApart sets transactions, amounts and events with origins aside one by one, to learn which row each becomes.
// It returns the others.
func keepApart(tx *storage.Tx, seqs []int64, salt string) (others []int64, err error) {
	type payment struct {
		activity.Event
		Payer string `db:"payer"`
	}
	found, err := storage.All[payment](tx, `SELECT seq, user_id, transaction_id, original_transaction_id, store, terms,
			iif(revenue > 0, `+payerOf("")+`, '') AS payer
		FROM events`+listed+` AND (transaction_id IS NOT NULL OR revenue > 0
			OR EXISTS (SELECT 1 FROM event_origins WHERE event_seq = events.seq AND erased = 0)) ORDER BY seq`, storage.List(seqs))
	if err != nil {
		return nil, err
	}
	for _, e := range found {
		kept, err := tx.Exec(keepEvents, storage.List([]int64{e.Seq}))
		if err == nil && kept.Changed > 0 {
			err = keepOrigins(tx, e.Seq)
		}
		if err == nil && kept.Changed > 0 && e.Payer != "" {
			sum := sha256.Sum256([]byte(salt + e.Payer))
			_, err = tx.Exec(`UPDATE erased_events SET payer = ? WHERE seq = (SELECT max(seq) FROM erased_events)`,
				int64(binary.BigEndian.Uint64(sum[:])))
		}
		if err == nil && kept.Changed > 0 && e.TransactionID != "" {
			e.Terms.Renewal = activity.RenewalNumber(e.TransactionID)
			err = traceTransaction(tx, e.Event, TransactionHash(e.AccountID, e.TransactionID))
		}
		if err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(seqs), func(seq int64) bool {
		return slices.ContainsFunc(found, func(e payment) bool { return e.Seq == seq })
	}), nil
}

// trace is a row of erased_transactions.
type trace struct {
	EventSeq     int64          `db:"event_seq"`
	AccountID    int64          `db:"user_id"`
	Hash         []byte         `db:"hash"`
	OriginalHash []byte         `db:"original_hash"`
	Store        storage.Text   `db:"store"`
	Terms        activity.Terms `db:"terms,json"`
}

// traceTransaction is for the row that was just added.
func traceTransaction(tx *storage.Tx, e activity.Event, hash []byte) error {
	seq, err := storage.One[int64](tx, `SELECT max(seq) FROM erased_events`)
	if err != nil {
		return err
	}
	original := TransactionHash(e.AccountID, e.OriginalTransactionID)
	_, err = storage.Insert(tx, "erased_transactions", trace{seq, e.AccountID, hash, original, e.Store, e.Terms})
	return err
}

// SaveErasedTerms stores the part of a changed transaction that erased_events has no columns for.
func SaveErasedTerms(tx *storage.Tx, e activity.Event) error {
	terms, err := json.Marshal(e.Terms)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE erased_transactions SET store = ?, terms = ? WHERE event_seq = ?`, e.Store, string(terms), e.Seq)
	return err
}

// RetraceTransaction has an erased transaction found by another hash.
func RetraceTransaction(tx *storage.Tx, eventSeq int64, hash []byte) error {
	_, err := tx.Exec(`UPDATE erased_transactions SET hash = ? WHERE event_seq = ?`, hash, eventSeq)
	return err
}

// Keeping returns the transaction with as much of a change as names nobody.
func (t ErasedTransaction) Keeping(changed activity.Event) activity.Event {
	kept := t.Event
	kept.CreatedAt = changed.CreatedAt / storage.Time(oneQuarter) * storage.Time(oneQuarter)
	kept.Source, kept.ReportedBy, kept.Store = changed.Source, changed.ReportedBy, changed.Store
	kept.Revenue, kept.Currency, kept.Environment = changed.Revenue, changed.Currency, changed.Environment
	kept.Proceeds, kept.Trial, kept.Terms = changed.Proceeds, changed.Trial, changed.Terms
	return kept
}

// ErasedRepeat returns the erased transaction that a report repeats, by the rule of activity.DuplicatedEvents, or nil.
func ErasedRepeat(q storage.Querier, accountID int64, r activity.EventReport) (*ErasedTransaction, error) {
	return erasedByHash(q, accountID, TransactionHash(accountID, r.TransactionID), r.TransactionType, r.Store)
}

// ErasedPurchases returns a subscription's erased purchases, newest first, by the hash of its original id.
func ErasedPurchases(q storage.Querier, accountID int64, store storage.Text, original []byte) ([]ErasedTransaction, error) {
	return erasedBy(q, accountID, "original_hash", original, activity.Purchase, store)
}

// StoredRefund returns the refund of an erased purchase, or nil.
func (t ErasedTransaction) StoredRefund(q storage.Querier) (*ErasedTransaction, error) {
	return erasedByHash(q, t.AccountID, t.Hash, activity.Refund, t.Store)
}

// ErasedCounterparts returns the refunds of an erased purchase, or the purchase of an erased refund.
func ErasedCounterparts(q storage.Querier, e activity.Event) (found []activity.Event, err error) {
	own, err := storage.Optional(storage.One[trace](q, `SELECT * FROM erased_transactions WHERE event_seq = ?`, e.Seq))
	if own == nil {
		return nil, err
	}
	hash, kind := own.Hash, activity.Purchase
	if e.TransactionType == activity.Purchase {
		kind = activity.Refund
	} else if own.Terms.IsFurther {
		hash = own.OriginalHash
	}
	rows, err := erasedBy(q, e.AccountID, "hash", hash, kind, own.Store)
	if err == nil && kind == activity.Refund {
		var further []ErasedTransaction
		further, err = erasedBy(q, e.AccountID, "original_hash", hash, kind, own.Store)
		rows = append(rows, slices.DeleteFunc(further, func(t ErasedTransaction) bool { return !t.Terms.IsFurther })...)
	}
	for _, row := range rows {
		found = append(found, row.Event)
	}
	return found, err
}

func erasedByHash(q storage.Querier, accountID int64, hash []byte, kind, store storage.Text) (*ErasedTransaction, error) {
	found, err := erasedBy(q, accountID, "hash", hash, kind, store)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// However many share a made-up token, only the last 200 are read.
func erasedBy(
	q storage.Querier, accountID int64, column string, hash []byte, kind, store storage.Text,
) ([]ErasedTransaction, error) {
	if hash == nil {
		return nil, nil
	}
	return storage.All[ErasedTransaction](q, `SELECT e.*, t.hash, t.store, t.terms FROM (
		SELECT * FROM erased_transactions WHERE user_id = ? AND `+column+` = ? ORDER BY event_seq DESC LIMIT 200) t
		CROSS JOIN erased_events e ON e.seq = t.event_seq
		WHERE e.transaction_type = ? AND coalesce(t.store = ?, true) ORDER BY e.created_at DESC, e.seq DESC`,
		accountID, hash, kind, store)
}

// erasedCredit is the columns of erased_events that say what earned a row.
const erasedCredit = `platform, matched_link_seq, tap, open_link_seq, open_tap, open_age, ad_campaign_seq, by_customer,
	install_app_version, install_match_source, install_matched_link_seq, installed_at, install_matched, install_os,
	install_tap, install_ad_campaign_seq, install_country, install_app_id`

// UncreditIfInstalledAfter takes the credit from an erased purchase, and from its refund, if its install
// came after a time. Only a first install has left its date.
func (t ErasedTransaction) UncreditIfInstalledAfter(tx *storage.Tx, latest storage.Time) error {
	installedAt, err := storage.One[storage.Time](tx, `SELECT installed_at FROM erased_events WHERE seq = ?`, t.Seq)
	if err != nil || installedAt <= latest {
		return err
	}
	refund, err := t.StoredRefund(tx)
	if err != nil {
		return err
	}
	if refund != nil {
		if err := refund.uncredit(tx); err != nil {
			return err
		}
	}
	return t.uncredit(tx)
}

func (t ErasedTransaction) uncredit(tx *storage.Tx) error {
	return Changing(tx, ErasedEvents, t.Seq, func() error {
		if _, err := tx.Exec(`DELETE FROM event_origins WHERE event_seq = ? AND erased = 1`, t.Seq); err != nil {
			return err
		}
		cleared := strings.ReplaceAll(erasedCredit, ",", " = NULL,") + ` = NULL`
		_, err := tx.Exec(`UPDATE erased_events SET `+cleared+` WHERE seq = ?`, t.Seq)
		return err
	})
}

// Refund counts the priced refund of an erased purchase that has none, with the purchase's credit.
func (t ErasedTransaction) Refund(tx *storage.Tx, refund activity.Event) error {
	const credit = `user_id, type, is_transaction, ` + erasedCredit
	return Adding(tx, ErasedEvents, func() error {
		if _, err := tx.Exec(`INSERT INTO erased_events (created_at, transaction_type, source, reported_by,
			proceeds, revenue, currency, revenue_base, base_currency, store_environment, `+credit+`)
			SELECT `+quarterOf("?")+`, ?, ?, ?, ?, ?, ?, ?, ?, ?, `+credit+` FROM erased_events WHERE seq = ?`,
			refund.CreatedAt, activity.Refund, refund.Source, refund.ReportedBy, refund.Proceeds,
			refund.Revenue, refund.Currency, refund.RevenueBase, refund.BaseCurrency, refund.Environment, t.Seq); err != nil {
			return err
		}
		if err := activity.CopyErasedOrigins(tx, t.Seq); err != nil {
			return err
		}
		return traceTransaction(tx, refund, t.Hash)
	})
}
