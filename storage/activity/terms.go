package activity

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"tapline/storage"
	"tapline/storage/money"
)

// What a purchase is to a free trial.
const (
	TrialStarted   storage.Text = "started"   // it is the trial, and costs nothing
	TrialConverted storage.Text = "converted" // it is the first charge after one
)

// What a refund that nobody reported was inferred from.
const (
	FromUpgrade    storage.Text = "upgrade"
	FromRevocation storage.Text = "revocation"
)

// Terms are what it takes to weigh a transaction against later reports of it, and
// against its subscription's other transactions. They are stored, and travel between
// nodes, under these names.
type Terms struct {
	// Received is set if the event has its reporter's date, and not that of its receipt.
	Received storage.Time `json:"received,omitzero"`
	// PricedBy is whose word the amount is, if not that of the event's reporter.
	PricedBy storage.Text `json:"priced_by,omitzero"`
	// NamesCustomer is set if an event that only a store reported has a customer of its own, and not its purchase's.
	NamesCustomer bool `json:"names_customer,omitzero"`

	// The period that a purchase pays for. A refund has Starts alone, as the date of its latest report.
	Starts storage.Time `json:"starts,omitzero"`
	Ends   storage.Time `json:"ends,omitzero"`

	IsRenewal   bool `json:"is_renewal,omitzero"`
	IsUpgrade   bool `json:"is_upgrade,omitzero"`
	WasUpgraded bool `json:"was_upgraded,omitzero"`
	// Renewal keeps RenewalNumber for an order whose id was erased.
	Renewal int `json:"renewal,omitzero"`

	// AsOf is the last time at which a refund is known to have stood. A later reversal removes it.
	AsOf storage.Time `json:"as_of,omitzero"`
	// Share is set for a refund that has no amount of its own, and follows its purchase's.
	Share    Share        `json:"share,omitzero"`
	Inferred storage.Text `json:"inferred,omitzero"`
	// Refunded is the highest running total that Stripe has given of a charge's refunds. The first of them holds it.
	Refunded money.Amount `json:"refunded,omitzero"`
	// IsFurther is set for a refund that has an id of its own, and its purchase's as the original.
	IsFurther bool `json:"is_further,omitzero"`
}

// Share is a part of an amount.
type Share struct {
	Part  int64 `json:"part"`
	Whole int64 `json:"whole"`
}

// InFull is all of an amount.
var InFull = Share{1, 1}

// Of returns the share of an amount, or nil for none.
func (s Share) Of(amount *money.Amount) *money.Amount {
	if amount == nil {
		return nil
	}
	return new(amount.Scale(decimal.NewFromInt(s.Part), decimal.NewFromInt(s.Whole)))
}

// ReceivedAt is when a node took the event's report.
func (e *Event) ReceivedAt() storage.Time { return cmp.Or(e.Terms.Received, e.CreatedAt) }

// Play names a subscription's first renewal by its first order's id and "..0", the next with "..1".
const renewalMark = ".."

// FirstOrder returns the id of the Play order that an order renews, or else its own.
func FirstOrder(orderID storage.Text) storage.Text {
	first, _, _ := strings.Cut(string(orderID), renewalMark)
	return storage.Text(first)
}

// RenewalNumber is 0 for a subscription's first order on Play, and 1 for its first renewal.
func RenewalNumber(orderID storage.Text) int {
	_, suffix, _ := strings.Cut(string(orderID), renewalMark)
	number, err := strconv.ParseUint(suffix, 10, 16)
	if err != nil {
		return 0
	}
	return int(number) + 1
}
