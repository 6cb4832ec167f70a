package webhooks

import (
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/consents"
)

// What is here only makes deliveries due again. The sender judges each, off the writer.

// Only so many of the latest are looked at: a person's, and a destination's.
const wokenAtOnce, retriedAtOnce = 500, 1000

// TapArrived is for a tap that brings an ad's click id to a row that stood in for it.
func TapArrived(tx *storage.Tx, accountID int64, clickID string) error {
	return waking{accountID, Kinds, ""}.by(tx, "click_id", storage.Text(clickID))
}

// ConsentStated wakes what was skipped for want of the answers that a person has now given.
func ConsentStated(tx *storage.Tx, accountID int64, who consents.Person, answers consents.Answers) error {
	w := awaiting(accountID, answers)
	switch {
	case who.DeviceID != "":
		return w.by(tx, "device_id", who.DeviceID)
	case who.ClickID != "":
		return w.by(tx, "click_id", who.ClickID)
	}
	installIDs, err := storage.All[storage.Text](tx, `SELECT install_id FROM customer_touches
		INDEXED BY customer_touches_by_customer WHERE user_id = ? AND customer_id = ? LIMIT 10`, accountID, who.CustomerID)
	for i := 0; i < len(installIDs) && err == nil; i++ {
		err = w.by(tx, "install_id", installIDs[i])
	}
	if err != nil {
		return err
	}
	return w.by(tx, "customer_id", who.CustomerID)
}

// CustomerMet is for a customer's new touch, whose install their earlier answers now cover.
func CustomerMet(tx *storage.Tx, touch activity.Touch) error {
	stated, err := consents.Of(tx, touch.AccountID, consents.Person{CustomerID: touch.CustomerID})
	if err != nil || len(stated) == 0 {
		return err
	}
	return awaiting(touch.AccountID, stated[0].Answers).by(tx, "install_id", touch.InstallID)
}

// waking is the deliveries to some kinds that were skipped for a reason that begins with why, or for none.
type waking struct {
	accountID int64
	kinds     []Kind
	why       storage.Text
}

func awaiting(accountID int64, answers consents.Answers) waking {
	return waking{accountID, slices.DeleteFunc(slices.Clone(Kinds), func(k Kind) bool { return k.answerIn(answers) == nil }), whyUnasked}
}

func (w waking) by(tx *storage.Tx, column string, id storage.Text) error {
	_, err := tx.Exec(`UPDATE webhook_deliveries SET status = ?3, error = NULL, next_attempt_at = ?4
		WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE user_id = ?1 AND `+column+` = ?2 ORDER BY seq DESC LIMIT ?5)
		AND status = ?6 AND (error IS ?7 OR error GLOB ?7 || '*')
		AND +webhook_id IN (SELECT id FROM destinations WHERE user_id = ?1 AND kind IN (SELECT value FROM json_each(?8)))`,
		w.accountID, id, Pending, tx.Now(), wokenAtOnce, Skipped, w.why, storage.List(w.kinds))
	return err
}

// RetryRefused starts afresh the conversions that a service refused before its destination was mended.
func RetryRefused(tx *storage.Tx, r Receiver) error {
	_, err := tx.Exec(`UPDATE webhook_deliveries
		SET status = ?, next_attempt_at = ?, attempt = 0, data = ?, http_status = NULL, response_excerpt = NULL, error = NULL
		WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE webhook_id = ? ORDER BY seq DESC LIMIT ?)
		AND status = ? AND event IN (SELECT value FROM json_each(?))`,
		Pending, tx.Now(), unsent, r.ID, retriedAtOnce, Failed, storage.List(conversionEvents))
	return err
}

// RuleChanged wakes what was skipped for want of a yes under the destination's earlier rule of consent.
func RuleChanged(tx *storage.Tx, r Receiver) error {
	_, err := tx.Exec(`UPDATE webhook_deliveries SET status = ?, error = NULL, next_attempt_at = ?
		WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE webhook_id = ? ORDER BY seq DESC LIMIT ?)
		AND status = ? AND error GLOB ? || '*'`, Pending, tx.Now(), r.ID, retriedAtOnce, Skipped, whyUnasked)
	return err
}
