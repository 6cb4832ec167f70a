package webhooks

import (
	"cmp"
	"slices"
	"strconv"

	"tapline/storage"
)

// Each new conversion gets a delivery for each destination that subscribes, even one that is skipped.
// A later change only judges those rows again, so nothing is queued twice, and imported history never.

// Ids begin with the conversion's, which begins with its time, so new ones lie together in their index.
func deliveryID(r Receiver, conversionID string) string {
	return conversionID + "." + strconv.FormatInt(r.Seq, 10)
}

// queueConversion reads the conversion only if a destination subscribes.
func queueConversion(tx *storage.Tx, accountID int64, event Event, read func() (*Conversion, error)) error {
	all, err := Destinations(tx, accountID)
	all = slices.DeleteFunc(all, func(r Receiver) bool { return !r.Active || !slices.Contains(r.Events, event) })
	if err != nil || len(all) == 0 {
		return err
	}
	c, err := read()
	if err != nil {
		return err
	}
	for _, r := range all {
		d := newDelivery(accountID, r.ID, c.ID, event, []byte(unsent), tx.Now())
		if d.ID = deliveryID(r, c.ID); event != AppInstalled {
			d.EventSeq = &c.Event.Seq
		}
		// A report that comes again, after its event was taken back, has its delivery already.
		if known, err := storage.Optional(DeliveryByID(tx, accountID, d.ID)); err != nil {
			return err
		} else if known != nil {
			continue
		}
		row := queued{d.judged(c.judge(r, tx.Now(), tx.Now()), tx.Now()), c.names(r.Kind)}
		if _, err := storage.Insert(tx, "webhook_deliveries", row); err != nil {
			return err
		}
	}
	return nil
}

// unsent is the data of a conversion's delivery until its first attempt.
const unsent storage.JSON = "{}"

// judged returns the delivery as a judgement leaves it.
func (d Delivery) judged(j Judgement, now storage.Time) Delivery {
	switch {
	case j.Skip:
		d.Status, d.Error, d.NextAttemptAt = Skipped, j.Why, 0
	case d.Status == Skipped || d.Attempt == 0:
		d.Status, d.Error, d.NextAttemptAt = Pending, "", max(now, j.NotBefore)
	default:
		d.NextAttemptAt = max(d.NextAttemptAt, j.NotBefore)
	}
	return d
}

// ConversionChanged judges the deliveries of an install or an event again, by its id.
func ConversionChanged(tx *storage.Tx, accountID int64, id string) error {
	all, err := Destinations(tx, accountID)
	for i := 0; i < len(all) && err == nil; i++ {
		err = Reconsider(tx, all[i], deliveryID(all[i], id))
	}
	return err
}

// Reconsider stores a new judgement of a conversion's delivery. What happened during a refusal is never sent.
func Reconsider(tx *storage.Tx, r Receiver, deliveryID string) error {
	d, err := storage.Optional(DeliveryByID(tx, r.AccountID, deliveryID))
	if d == nil || d.WebhookID != r.ID {
		return err
	}
	j, err := Judge(tx, r, *d, tx.Now())
	if err != nil {
		return err
	}
	if j.Conversion != nil {
		if err := rename(tx, *d, j.Conversion.names(r.Kind), d.Attempt == 0); err != nil {
			return err
		}
	}
	if d.Status == Delivered || d.Status == Failed || d.Error == whyRefused {
		return nil
	}
	return SaveDelivery(tx, *d, d.judged(j, tx.Now()))
}

// rename gives a delivery the names that it lacks, and with replace also those that differ.
func rename(tx *storage.Tx, d Delivery, who named, replace bool) error {
	type row struct {
		Seq int64 `db:"seq"`
		named
	}
	stored, err := storage.One[row](tx, `SELECT seq, device_id, install_id, click_id, customer_id, referrer_customer_id
		FROM webhook_deliveries WHERE seq = ?`, d.Seq)
	if err != nil {
		return err
	}
	first, second := stored.named, who
	if replace {
		first, second = second, first
	}
	return storage.Save(tx, "webhook_deliveries", stored, row{d.Seq, named{
		cmp.Or(first.DeviceID, second.DeviceID), cmp.Or(first.InstallID, second.InstallID),
		cmp.Or(first.ClickID, second.ClickID), cmp.Or(first.CustomerID, second.CustomerID), stored.ReferrerID,
	}})
}

// Sent is what a delivery's first attempt said. Every later one repeats it, so that the service knows it again.
type Sent struct {
	Data storage.JSON
	who  named
}

// NewSent takes the conversion that the data tells of, if there is one.
func NewSent(r Receiver, data storage.JSON, c *Conversion) *Sent {
	if c == nil {
		return &Sent{Data: data}
	}
	return &Sent{data, c.names(r.Kind)}
}

// Keep stores it in its delivery.
func (s Sent) Keep(tx *storage.Tx, d Delivery) error {
	changed := d
	changed.Data = s.Data
	if err := SaveDelivery(tx, d, changed); err != nil {
		return err
	}
	return rename(tx, d, s.who, true)
}
