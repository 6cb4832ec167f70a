package links

import "tapline/storage"

// Shown is a permanent link as the API and webhooks show it.
type Shown struct {
	ID                 string       `json:"id"`
	Slug               string       `json:"slug"`
	URL                string       `json:"url"`
	AppID              storage.Text `json:"app_id"`
	ClickCount         int64        `json:"click_count"`
	ReferrerCustomerID storage.Text `json:"referrer_customer_id"`
	Settings
	CreatedAt  storage.Time `json:"created_at" openapi:"required"`
	UpdatedAt  storage.Time `json:"updated_at"`
	DisabledAt storage.Time `json:"disabled_at"`
	ArchivedAt storage.Time `json:"archived_at"`
	DeletedAt  storage.Time `json:"deleted_at"`
}

// Show takes the address under which the link is printed.
func (l *Link) Show(url string) Shown {
	return Shown{l.ID, l.Slug, url, l.AppID, l.ClickCount, l.ReferrerCustomerID, l.Settings, l.CreatedAt, l.UpdatedAt, l.DisabledAt, l.ArchivedAt, l.DeletedAt}
}
