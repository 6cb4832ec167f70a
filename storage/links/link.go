// Package links holds permanent and temporary links, which share their slugs,
// and what they stand on: apps, templates, custom domains and imports.
package links

import "tapline/storage"

// Kind tells the two kinds of link apart.
type Kind string

// A temporary link has a fixed lifetime and few settings.
const (
	Permanent Kind = "permanent"
	Temporary Kind = "temporary"
)

// Link is one row. History names it by Seq, because a slug can be used again.
type Link struct {
	Seq                int64        `db:"seq"`
	ID                 string       `db:"id"`
	AccountID          int64        `db:"user_id"`
	Slug               string       `db:"slug"`
	Kind               Kind         `db:"kind"`
	ClickCount         int64        `db:"click_count"`
	AppID              storage.Text `db:"app_id"`
	ReferrerCustomerID storage.Text `db:"referrer_customer_id"`
	CreatedAt          storage.Time `db:"created_at"`
	UpdatedAt          storage.Time `db:"updated_at"`
	DisabledAt         storage.Time `db:"disabled_at"`
	ArchivedAt         storage.Time `db:"archived_at"`
	DeletedAt          storage.Time `db:"deleted_at"`
	CreatedVia         storage.Text `db:"created_via"`
	RetiredRules       int          `db:"retired_rules"` // the highest N of a "rule N" that has left it
	RoutedSince        storage.Time `db:"routed_since"`  // read it through TestedSince
	Settings
}

// Settings is what the owner can change, under the API's names.
type Settings struct {
	Inheritable
	Tags           []string     `db:"tags,json" json:"tags" openapi:"nullable"`
	ExpiredURL     storage.Text `db:"expired_url" json:"expired_url"`
	RoutingRules   []Rule       `db:"routing_rules,json" json:"routing_rules" openapi:"nullable"`
	Metadata       storage.JSON `db:"metadata" json:"metadata" openapi:"object"`
	TemplateID     storage.Text `db:"template_id" json:"template_id"`
	ExternalID     storage.Text `db:"external_id" json:"external_id"`
	ExpiresAt      storage.Time `db:"expires_at" json:"expires_at"`
	DisabledReason storage.Text `db:"disabled_reason" json:"disabled_reason"`
}

// Inheritable is the settings that a link can take from its template.
type Inheritable struct {
	Target              storage.Text `db:"target" json:"target"`
	RedirectURL         storage.Text `db:"redirect_url" json:"redirect_url"`
	FallbackURL         storage.Text `db:"fallback_url" json:"fallback_url"`
	IOSDeepLinkPath     storage.Text `db:"ios_deep_link_path" json:"ios_deep_link_path"`
	AndroidDeepLinkPath storage.Text `db:"android_deep_link_path" json:"android_deep_link_path"`
	OGTitle             storage.Text `db:"og_title" json:"og_title"`
	OGDescription       storage.Text `db:"og_description" json:"og_description"`
	OGImageURL          storage.Text `db:"og_image_url" json:"og_image_url"`
	Label               storage.Text `db:"label" json:"label"`
	Campaign            storage.Text `db:"campaign" json:"campaign"`
	Adgroup             storage.Text `db:"adgroup" json:"adgroup"`
	Creative            storage.Text `db:"creative" json:"creative"`
	UTM
	IOSTapToStore      *bool `db:"ios_tap_to_store" json:"ios_tap_to_store"`
	MobileInterstitial *bool `db:"mobile_interstitial" json:"mobile_interstitial"`
	AppendClickID      *bool `db:"append_click_id" json:"append_click_id"`
	ForwardQuery       *bool `db:"forward_query" json:"forward_query"`
	ForwardPath        *bool `db:"forward_path" json:"forward_path"`
	DesktopQR          *bool `db:"desktop_qr" json:"desktop_qr"`
}

// UTM holds the five campaign parameters, on a link and on a click.
type UTM struct {
	UTMSource   storage.Text `db:"utm_source" json:"utm_source" cbor:"40,keyasint,omitempty"`
	UTMMedium   storage.Text `db:"utm_medium" json:"utm_medium" cbor:"41,keyasint,omitempty"`
	UTMCampaign storage.Text `db:"utm_campaign" json:"utm_campaign" cbor:"42,keyasint,omitempty"`
	UTMTerm     storage.Text `db:"utm_term" json:"utm_term" cbor:"43,keyasint,omitempty"`
	UTMContent  storage.Text `db:"utm_content" json:"utm_content" cbor:"44,keyasint,omitempty"`
}

// State is whether a link answers.
type State int

// An archived link is live.
const (
	Live State = iota
	Deleted
	Paused
	Expired
)

// StateAt returns the link's state at a time.
func (l *Link) StateAt(now storage.Time) State {
	switch {
	case l.DeletedAt != 0:
		return Deleted
	case l.DisabledAt != 0:
		return Paused
	case l.ExpiresAt != 0 && l.ExpiresAt <= now:
		return Expired
	}
	return Live
}
