package privacy

import (
	"reflect"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// The rows of an export. Each tells the API's document its keys, from its table's declaration.
type (
	exportedInstall  privacy.Row
	exportedClick    privacy.Row
	exportedEvent    privacy.Row
	exportedOpen     privacy.Row
	exportedPing     privacy.Row
	exportedSession  privacy.Row
	exportedAdID     privacy.Row
	exportedReferral privacy.Row
	exportedCustomer privacy.Row
)

type keys = map[string]reflect.StructField

func (exportedInstall) JSONKeys() keys  { return keysOf("app_installs", installs.Install{}) }
func (exportedClick) JSONKeys() keys    { return keysOf("clicks", clicks.Click{}) }
func (exportedEvent) JSONKeys() keys    { return keysOf("events", activity.Event{}) }
func (exportedOpen) JSONKeys() keys     { return keysOf("app_opens", activity.Open{}) }
func (exportedPing) JSONKeys() keys     { return keysOf("device_days", activity.Open{}) } // whose columns a ping shares
func (exportedSession) JSONKeys() keys  { return keysOf("app_sessions", activity.Session{}) }
func (exportedReferral) JSONKeys() keys { return keysOf("referrals", activity.Referral{}) }
func (exportedCustomer) JSONKeys() keys { return keysOf("customers", activity.Customer{}) }

func (exportedAdID) JSONKeys() keys {
	return keysOf("ad_identifiers", struct {
		InstallID       string       `db:"install_id"`
		AdID            storage.Text `db:"ad_id"`
		TrackingLimited bool         `db:"ad_tracking_limited"`
	}{})
}

func keysOf(name string, stored any) keys {
	table, _ := retention.Catalog(slices.Concat(installs.Retention, clicks.Retention, activity.Retention)).Find(name)
	return privacy.ExportedFields(table, stored)
}

// exportedLink is what privacy.ReferralLink selects.
type exportedLink struct {
	Slug       string       `json:"slug"`
	Campaign   storage.Text `json:"campaign"`
	ClickCount int64        `json:"click_count"`
	CreatedAt  storage.Time `json:"created_at" openapi:"required"`
	DeletedAt  storage.Time `json:"deleted_at"`
}
