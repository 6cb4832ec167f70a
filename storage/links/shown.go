package links

import "tapline/storage"

// Shown is a permanent link as the API and webhooks show it.
type Shown struct {
	ID                 string       `json:"id"`
	Slug               string       `json:"slug"`
	URL                string       `json:"url"`
	Type               Kind         `json:"type,omitempty" jsonschema:"Only on a deleted temporary link in a list."`
	AppID              storage.Text `json:"app_id"`
	ClickCount         int64        `json:"click_count"`
	ReferrerCustomerID storage.Text `json:"referrer_customer_id"`
	CreatedVia         storage.Text `json:"created_via" jsonschema:"Where it was made. Null if that is unknown."`
	Settings
	CreatedAt  storage.Time `json:"created_at" openapi:"required"`
	UpdatedAt  storage.Time `json:"updated_at"`
	DisabledAt storage.Time `json:"disabled_at"`
	ArchivedAt storage.Time `json:"archived_at"`
	DeletedAt  storage.Time `json:"deleted_at"`
}

// Show takes the address under which the link is printed.
func (l *Link) Show(url string) Shown {
	shown := Shown{
		ID: l.ID, Slug: l.Slug, URL: url, AppID: l.AppID,
		ClickCount: l.ClickCount, ReferrerCustomerID: l.ReferrerCustomerID, Settings: l.Settings,
		CreatedVia: l.CreatedVia, CreatedAt: l.CreatedAt, UpdatedAt: l.UpdatedAt,
		DisabledAt: l.DisabledAt, ArchivedAt: l.ArchivedAt, DeletedAt: l.DeletedAt,
	}
	if l.Kind == Temporary {
		shown.Type = Temporary
	}
	if shown.Tags == nil {
		shown.Tags = []string{}
	}
	return shown
}

// ComponentName is its name in a webhook's payload. The API's Link is a type of its own.
func (Shown) ComponentName() string { return "WebhookLink" }
