// Package clicks holds taps, and the link opens that the SDK reports.
package clicks

import (
	"tapline/storage"
	"tapline/storage/links"
)

// Source is where a click ended: in a browser, or in the installed app.
type Source string

// An SDK report turns a recent web click into an app click.
const (
	Web       Source = "web"
	MobileApp Source = "mobile_app"
)

// The origins of a click that no tap recorded. If its tap arrives after all, it
// takes the row over.
const (
	FromSDK     storage.Text = "sdk"
	Synthesized storage.Text = "synthesized_referrer"
)

// Click is one row.
type Click struct {
	Seq    int64        `db:"seq"`
	Origin storage.Text `db:"origin"` // empty for a tap
	Tap
	Page
	Open
	Reporter
}

// Open is what the SDK adds to a click that opened the app.
type Open struct {
	DeviceID        storage.Text `db:"device_id" cbor:"1,keyasint,omitempty"`
	SessionID       storage.Text `db:"session_id" cbor:"2,keyasint,omitempty"`
	ClientClickTime storage.Time `db:"client_click_time" cbor:"3,keyasint,omitempty"`
	LaunchReferrer  storage.Text `db:"launch_referrer" cbor:"4,keyasint,omitempty"`
}

// Reporter describes whatever made a click that is not a tap.
type Reporter struct {
	SDKName    storage.Text `db:"sdk_name" cbor:"1,keyasint,omitempty"`
	SDKVersion storage.Text `db:"sdk_version" cbor:"2,keyasint,omitempty"`
	Metadata   storage.JSON `db:"metadata" cbor:"3,keyasint,omitempty"`
}

// Tap is what a node knows when it answers a click. It travels through the
// outbox as its own record, and as CBOR within an SDK's, so a field's number never changes.
type Tap struct {
	ID        string       `db:"id" cbor:"1,keyasint"`
	AccountID int64        `db:"user_id" cbor:"2,keyasint"`
	ClickedAt storage.Time `db:"clicked_at" cbor:"3,keyasint"`
	LinkSeq   int64        `db:"link_seq" cbor:"4,keyasint"`
	LinkSlug  string       `db:"link_slug" cbor:"5,keyasint"`
	LinkKind  links.Kind   `db:"link_kind" cbor:"6,keyasint"`
	Source    Source       `db:"source" cbor:"7,keyasint"`

	DeviceType     storage.Text `db:"device_type" cbor:"8,keyasint,omitempty"`
	OS             storage.Text `db:"os" cbor:"9,keyasint,omitempty"`
	OSMajor        *int64       `db:"os_major" cbor:"10,keyasint,omitempty"`
	OSMinor        *int64       `db:"os_minor" cbor:"11,keyasint,omitempty"`
	Browser        storage.Text `db:"browser" cbor:"12,keyasint,omitempty"`
	DeviceModel    storage.Text `db:"device_model" cbor:"13,keyasint,omitempty"`
	Lang           storage.Text `db:"lang" cbor:"14,keyasint,omitempty"`
	AcceptLanguage storage.Text `db:"accept_language" cbor:"15,keyasint,omitempty"`
	UserAgent      storage.Text `db:"ua_raw" cbor:"16,keyasint,omitempty"`
	Network

	Referrer       storage.Text `db:"referrer" cbor:"24,keyasint,omitempty"`
	LinkParams     LinkParams   `db:"link_params,json" cbor:"25,keyasint,omitzero"`
	ForwardedQuery storage.JSON `db:"forwarded_query" cbor:"26,keyasint,omitempty"` // strings, or links.CarriedBy
	RoutingRule    storage.Text `db:"routing_rule" cbor:"27,keyasint,omitempty"`
	BotScore       *int64       `db:"bot_score" cbor:"28,keyasint,omitempty"`
	AdClicks       storage.Text `db:"ad_clicks" cbor:"29,keyasint,omitempty"` // see AdClicksIn
	links.UTM
}

// Network is where a request came from, as the node that received it saw it.
type Network struct {
	IPHash  []byte       `db:"ip_hash" cbor:"17,keyasint,omitempty"`
	IPRaw   storage.Text `db:"ip_raw" cbor:"18,keyasint,omitempty"`
	Country storage.Text `db:"country" cbor:"19,keyasint,omitempty"`
	Region  storage.Text `db:"region" cbor:"20,keyasint,omitempty"`
	City    storage.Text `db:"city" cbor:"21,keyasint,omitempty"`
	ASN     *int64       `db:"asn" cbor:"22,keyasint,omitempty"`
	ASOrg   storage.Text `db:"as_org" cbor:"23,keyasint,omitempty"`
}

// LinkParams are a click's `dec_*` values, with the link's own filling gaps.
type LinkParams struct {
	DeepLink string `json:"deep_link,omitempty"`
	Label    string `json:"label,omitempty"`
	Campaign string `json:"campaign,omitempty"`
	Adgroup  string `json:"adgroup,omitempty"`
	Creative string `json:"creative,omitempty"`
	Tracker  string `json:"tracker,omitempty"`
	Referrer string `json:"referrer,omitempty"` // the id of the customer who shared the link
	Network  string `json:"network,omitempty"`  // whose click id, such as a gclid, came with the tap
}
