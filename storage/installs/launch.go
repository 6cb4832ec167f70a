package installs

import "tapline/storage"

// Launch is what the SDK reports at its first launch, under the API's names.
// Its numeric times are Unix milliseconds, from 1970 to 2100.
type Launch struct {
	AttemptID       storage.Text `db:"install_attempt_id" json:"install_attempt_id" match:"[A-Za-z0-9_-]{8,64}"`
	InstallState    storage.Text `db:"install_state" json:"install_state" match:"install|reinstall|update"`
	RecoveredFrom   storage.Text `db:"recovered_from" json:"recovered_from" cut:"64"`
	PreviousError   storage.Text `db:"previous_error" json:"previous_error" match:"[a-z0-9_:.-]{1,64}" jsonschema:"Why the try before this one failed, such as timeout or http_503."`
	CreatedAtClient storage.Time `db:"created_at_client" json:"created_at_client"`
	SentAtClient    storage.Time `db:"sent_at_client" json:"sent_at_client"`
	Metadata        storage.JSON `db:"metadata" json:"metadata"`

	AppPlatform      storage.Text `db:"app_platform" json:"app_platform" cut:"64"`
	AppVersion       storage.Text `db:"app_version" json:"app_version" cut:"64"`
	AppBuildNumber   storage.Text `db:"app_build_number" json:"app_build_number" cut:"64"`
	PackageName      storage.Text `db:"package_name" json:"package_name" cut:"256"`
	InstallerPackage storage.Text `db:"installer_package" json:"installer_package" cut:"256"`
	InstallTime      *int64       `db:"install_time" json:"install_time" range:"0,4102444800000"`
	UpdateTime       *int64       `db:"update_time" json:"update_time" range:"0,4102444800000"`
	FirstInstallTS   *int64       `db:"first_install_ts" json:"first_install_ts" range:"0,4102444800000"`

	OS           storage.Text `db:"os" json:"os" cut:"32"`
	OSVersion    storage.Text `db:"os_version" json:"os_version" cut:"64"`
	OSBuild      storage.Text `db:"os_build" json:"os_build" cut:"64"`
	Language     storage.Text `db:"language" json:"language" cut:"64"`
	Timezone     storage.Text `db:"timezone" json:"timezone" cut:"64"`
	UTCOffsetMin *int64       `db:"utc_offset_min" json:"utc_offset_min" range:"-840,840"`

	DeviceID           storage.Text `db:"device_id" json:"device_id" cut:"128" identifier:""`
	DeviceModel        storage.Text `db:"device_model" json:"device_model" cut:"128"`
	DeviceManufacturer storage.Text `db:"device_manufacturer" json:"device_manufacturer" cut:"64"`
	DeviceKind         storage.Text `db:"device_kind" json:"device_kind" cut:"16"`
	CPUType            storage.Text `db:"cpu_type" json:"cpu_type" cut:"64"`
	IsPhysicalDevice   *bool        `db:"is_physical_device" json:"is_physical_device"`
	ScreenWidth        storage.Text `db:"screen_width" json:"screen_width" cut:"16"` // physical pixels
	ScreenHeight       storage.Text `db:"screen_height" json:"screen_height" cut:"16"`
	ScreenDensity      storage.Text `db:"screen_density" json:"screen_density" cut:"16"`
	TextSize           *int64       `db:"text_size" json:"text_size" range:"1,200"`
	DarkMode           *bool        `db:"dark_mode" json:"dark_mode"`
	HighContrast       *bool        `db:"high_contrast" json:"high_contrast"`
	ReduceMotion       *bool        `db:"reduce_motion" json:"reduce_motion"`
	ConnectivityType   storage.Text `db:"connectivity_type" json:"connectivity_type" cut:"16"`
	CarrierMCC         storage.Text `db:"carrier_mcc" json:"carrier_mcc" cut:"8"`
	CarrierMNC         storage.Text `db:"carrier_mnc" json:"carrier_mnc" cut:"8"`
	WebUserAgent       storage.Text `db:"web_user_agent" json:"web_user_agent" cut:"512"`

	Signals
}

// Signals are the fields that a claim can bring after the first launch.
type Signals struct {
	Attempt *int64 `db:"attempt" json:"attempt" range:"1,1000"`

	InstallReferrer       storage.Text `db:"install_referrer" json:"install_referrer" cut:"4096"`
	ReferrerStore         storage.Text `db:"referrer_store" json:"referrer_store" match:"google_play|huawei|samsung|xiaomi|vivo"`
	ReferrerStatus        storage.Text `db:"referrer_status" json:"referrer_status" match:"ok|organic|feature_not_supported|service_unavailable|developer_error|permission_error|timeout|error|not_available|not_android"`
	ReferrerAttempts      *int64       `db:"referrer_attempts" json:"referrer_attempts" range:"0,1000"`
	ReferrerWaitMS        *int64       `db:"referrer_wait_ms" json:"referrer_wait_ms" range:"0,3600000"`
	ReferrerClickTS       *int64       `db:"referrer_click_ts" json:"referrer_click_ts" range:"0,4102444800000"`
	InstallBeginTS        *int64       `db:"install_begin_ts" json:"install_begin_ts" range:"0,4102444800000"`
	ReferrerClickServerTS *int64       `db:"referrer_click_server_ts" json:"referrer_click_server_ts" range:"0,4102444800000"`
	InstallBeginServerTS  *int64       `db:"install_begin_server_ts" json:"install_begin_server_ts" range:"0,4102444800000"`
	InstallVersion        storage.Text `db:"install_version" json:"install_version" cut:"64"`
	GooglePlayInstant     *bool        `db:"google_play_instant" json:"google_play_instant"`

	MetaReferrer     storage.Text `db:"meta_referrer" json:"meta_referrer" cut:"4096"`
	MetaReferrerTS   *int64       `db:"meta_referrer_ts" json:"meta_referrer_ts" range:"0,4102444800000"`
	MetaReferrerIsCT *bool        `db:"meta_referrer_is_ct" json:"meta_referrer_is_ct"`

	ASAToken storage.Text `db:"asa_token" json:"asa_token" cut:"4096"`
}

// AdIdentifier is stored apart from its install, and never matched on.
type AdIdentifier struct {
	AdID            storage.Text `json:"ad_id" cut:"128" identifier:""`
	TrackingLimited *bool        `json:"ad_tracking_limited"`
}

// AddAdIdentifier stores what an install said about its advertising id, if anything.
func AddAdIdentifier(tx *storage.Tx, install Install, ad AdIdentifier) error {
	if ad == (AdIdentifier{}) {
		return nil
	}
	_, err := tx.Exec(`INSERT INTO ad_identifiers (install_id, user_id, created_at, ad_id, ad_tracking_limited) VALUES (?, ?, ?, ?, ?)`,
		install.ID, install.AccountID, install.CreatedAt, ad.AdID, ad.TrackingLimited)
	return err
}
