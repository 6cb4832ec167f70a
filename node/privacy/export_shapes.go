package privacy

import (
	"tapline/storage"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// An export can be far larger than memory, so exporter writes these shapes a row at a time.

// ExportSubject is whom an export is about.
type ExportSubject struct {
	Type retention.Subject `json:"type"`
	ID   string            `json:"id"`
}

// ExportHeader begins every export.
type ExportHeader struct {
	Subject       ExportSubject `json:"subject"`
	Account       string        `json:"account"`
	ExportedAt    storage.Time  `json:"exported_at" openapi:"required"`
	RetentionDays int           `json:"retention_days"`
}

// DeviceRows is what is stored about a device.
type DeviceRows struct {
	Installs       []exportedInstall        `json:"installs"`
	Clicks         []exportedClick          `json:"clicks"`
	Events         []exportedEvent          `json:"events"`
	AppOpens       []exportedOpen           `json:"app_opens"`
	DevicePings    []exportedPing           `json:"device_pings"`
	DeviceDays     []exportedPing           `json:"device_days"` // the same, under DecTog's other name
	AppSessions    []exportedSession        `json:"app_sessions"`
	AdvertisingIDs []exportedAdID           `json:"advertising_ids"`
	ReferredBy     []exportedReferral       `json:"referred_by"`
	Other          map[string][]privacy.Row `json:"other"` // by table
}

// DeviceExport is the export of a device.
type DeviceExport struct {
	ExportHeader
	DeviceRows
}

// CustomerDevice has rows unless it is shared. An install that sent no device id has a null one.
type CustomerDevice struct {
	DeviceID storage.Text `json:"device_id"`
	Shared   bool         `json:"shared"`
	*DeviceRows
}

// CustomerExport is the export of a customer.
type CustomerExport struct {
	ExportHeader
	Customer      exportedCustomer         `json:"customer" openapi:"nullable"`
	Events        []exportedEvent          `json:"events"`
	AppSessions   []exportedSession        `json:"app_sessions"`
	ReferredBy    []exportedReferral       `json:"referred_by"`
	ReferralsMade []exportedReferral       `json:"referrals_made"`
	ReferralLink  *exportedLink            `json:"referral_link"`
	Devices       []CustomerDevice         `json:"devices"`
	Other         map[string][]privacy.Row `json:"other"`
}
