// Package activity holds what people do in an app: events, link opens, sessions
// and days of use, and the customers and referrals that follow from them.
package activity

import (
	"tapline/storage"
	"tapline/storage/money"
)

// EventType is the kind of an event.
type EventType string

// A screen view goes to its session, and makes no row of events.
const (
	Identify   EventType = "identify"
	Lead       EventType = "lead"
	Conversion EventType = "conversion"
	Custom     EventType = "custom"
	ScreenView EventType = "screen_view"
)

// Signup names the lead that each customer has at most once.
const Signup = "signup"

// The transaction types of a conversion. Totals subtract a refund, and leave
// out a cancel.
const (
	Purchase storage.Text = "purchase"
	Refund   storage.Text = "refund"
	Cancel   storage.Text = "cancel"
)

// What an event's install was taken from.
const (
	ByInstall  storage.Text = "install"  // the batch named it
	ByDevice   storage.Text = "device"   // the batch named only a device
	ByPurchase storage.Text = "purchase" // the event renews, refunds or cancels a purchase
)

// Event is one row.
type Event struct {
	Seq          int64         `db:"seq"`
	AccountID    int64         `db:"user_id"`
	CreatedAt    storage.Time  `db:"created_at"`
	Source       storage.Text  `db:"source"`
	ReportedBy   storage.Text  `db:"reported_by"` // read it through Reporter
	DeviceID     storage.Text  `db:"device_id"`
	IPRaw        storage.Text  `db:"ip_raw"`
	SDKName      storage.Text  `db:"sdk_name"`
	SDKVersion   storage.Text  `db:"sdk_version"`
	WebClickID   storage.Text  `db:"web_click_id"`
	RevenueBase  *money.Amount `db:"revenue_base"`
	BaseCurrency storage.Text  `db:"base_currency"` // of RevenueBase
	StoreOnly    bool          `db:"store_only"`    // a store reported it, and the app has not
	// CustomerImplied says that the sender named no customer: it is that of the last identify.
	CustomerImplied bool `db:"customer_implied"`
	EventReport
	Credit
	LinkOpen
}

// EventReport is what the sender says of one event. It travels through the outbox,
// so a field's number never changes.
type EventReport struct {
	ID              string       `db:"id" cbor:"1,keyasint"`
	Type            EventType    `db:"type" cbor:"2,keyasint"`
	Name            storage.Text `db:"event_name" cbor:"3,keyasint,omitempty"`
	ClientEventID   storage.Text `db:"client_event_id" cbor:"4,keyasint,omitempty"`
	ClientTimestamp storage.Text `db:"client_timestamp" cbor:"5,keyasint,omitempty"`
	CustomerID      storage.Text `db:"customer_id" cbor:"6,keyasint,omitempty"`
	SessionID       storage.Text `db:"session_id" cbor:"7,keyasint,omitempty"`
	Metadata        storage.JSON `db:"metadata" cbor:"8,keyasint,omitempty"`

	Revenue               *money.Amount `db:"revenue" cbor:"9,keyasint,omitempty"`
	Currency              storage.Text  `db:"currency" cbor:"10,keyasint,omitempty"`
	TransactionType       storage.Text  `db:"transaction_type" cbor:"11,keyasint,omitempty"`
	TransactionID         storage.Text  `db:"transaction_id" cbor:"12,keyasint,omitempty"`
	OriginalTransactionID storage.Text  `db:"original_transaction_id" cbor:"13,keyasint,omitempty"`
	ProductID             storage.Text  `db:"product_id" cbor:"14,keyasint,omitempty"`
	Quantity              *int64        `db:"quantity" cbor:"15,keyasint,omitempty"`
	Store                 storage.Text  `db:"store" cbor:"16,keyasint,omitempty"`
	PurchaseType          storage.Text  `db:"purchase_type" cbor:"17,keyasint,omitempty"`
	Environment           storage.Text  `db:"store_environment" cbor:"18,keyasint,omitempty"` // only ever from a store
	Trial                 storage.Text  `db:"trial" cbor:"19,keyasint,omitempty"`
	Terms                 Terms         `db:"terms,json" cbor:"20,keyasint,omitzero"`
	// Proceeds is what is left of Revenue after tax and commission, if a reporter said.
	Proceeds *money.Amount `db:"proceeds" cbor:"30,keyasint,omitempty"`

	// At is the date that a store gives, and becomes the event's.
	At storage.Time `cbor:"21,keyasint,omitempty"`
	// Implied is what else a signed transaction proves: one that was revoked was both bought and refunded.
	Implied []EventReport `cbor:"22,keyasint,omitempty"`

	// AppStoreJWS is verified by the node that receives it, and goes no further.
	AppStoreJWS storage.Text `cbor:"-"`
}

// Credit is the install that an event belongs to, and the tap or the ad that brought it.
type Credit struct {
	Basis          storage.Text `db:"credit_basis"`
	InstallID      storage.Text `db:"install_id"`
	Platform       storage.Text `db:"platform"`
	MatchedLinkSeq *int64       `db:"matched_link_seq"`
	MatchedSlug    storage.Text `db:"matched_slug"`
	MatchedClickID storage.Text `db:"matched_click_id"`
	AdCampaignSeq  *int64       `db:"ad_campaign_seq"` // an installs.AdCampaign, if no link has the credit
	ByCustomer     bool         `db:"by_customer"`     // the link or the campaign is its customer's first
}

// IsEarned reports whether a link or an ad campaign has the credit.
func (c Credit) IsEarned() bool { return c.MatchedLinkSeq != nil || c.AdCampaignSeq != nil }

// LinkOpen is the link that last opened the app. Reports credit it while OpenAge is
// inside the re-engagement window.
type LinkOpen struct {
	OpenLinkSeq *int64       `db:"open_link_seq"`
	OpenSlug    storage.Text `db:"open_slug"`
	OpenClickID storage.Text `db:"open_click_id"`
	OpenAt      storage.Time `db:"open_at"`
	OpenAge     *int64       `db:"open_age"` // milliseconds from the open to the event
}

// IsSignup reports whether this is a customer's one signup lead.
func (r *EventReport) IsSignup() bool {
	return r.Type == Lead && r.Name == Signup && r.CustomerID != ""
}

// Repeats is the rule of DuplicatedEvents, for two reports that are not stored yet.
func (r *EventReport) Repeats(other EventReport) bool {
	sameStore := r.Store == other.Store || r.Store == "" || other.Store == ""
	return r.ClientEventID != "" && r.ClientEventID == other.ClientEventID ||
		r.TransactionID != "" && r.TransactionID == other.TransactionID && r.TransactionType == other.TransactionType && sameStore ||
		r.IsSignup() && other.IsSignup() && r.CustomerID == other.CustomerID
}
