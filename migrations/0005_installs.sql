CREATE TABLE app_installs (
	seq                      INTEGER PRIMARY KEY,
	id                       TEXT NOT NULL UNIQUE,
	user_id                  INTEGER NOT NULL,
	created_at               INTEGER NOT NULL,
	updated_at               INTEGER,
	is_reinstall             INTEGER NOT NULL DEFAULT 0,
	-- The verdict.
	matched                  INTEGER NOT NULL DEFAULT 0,
	matched_click_id         TEXT, -- also set when a fraud rule withholds the credit
	matched_link_seq         INTEGER,
	matched_slug             TEXT,
	match_source             TEXT,
	referrer_source          TEXT,
	match_confidence         TEXT,
	match_score              INTEGER,
	candidate_count          INTEGER,
	collapsed_from           INTEGER,
	routing_click_id         TEXT,
	awaited_click_id         TEXT, -- named by a signal, and not delivered yet
	fp_shadow_click_id       TEXT,
	fp_shadow_agree          INTEGER,
	fraud_flags              TEXT,
	blocked_by               TEXT,
	app_id                   TEXT, -- the app whose rules applied
	claimed_at               INTEGER,
	claim_source             TEXT,
	-- What the server saw, or worked out.
	ip_hash                  BLOB,
	ip_raw                   TEXT,
	asn                      INTEGER,
	os_major                 INTEGER,
	os_minor                 INTEGER,
	lang                     TEXT,
	cpu_family               TEXT,
	clipboard_slug           TEXT,
	sdk_name                 TEXT,
	sdk_version              TEXT,
	-- What the SDK reported.
	install_attempt_id       TEXT,
	attempt                  INTEGER,
	install_state            TEXT,
	recovered_from           TEXT,
	created_at_client        INTEGER,
	sent_at_client           INTEGER,
	app_platform             TEXT,
	app_version              TEXT,
	app_build_number         TEXT,
	package_name             TEXT,
	installer_package        TEXT,
	install_time             INTEGER,
	update_time              INTEGER,
	first_install_ts         INTEGER,
	os                       TEXT,
	os_version               TEXT,
	os_build                 TEXT,
	language                 TEXT,
	timezone                 TEXT,
	utc_offset_min           INTEGER,
	device_id                TEXT,
	device_model             TEXT,
	device_manufacturer      TEXT,
	device_kind              TEXT,
	cpu_type                 TEXT,
	is_physical_device       INTEGER,
	screen_width             TEXT,
	screen_height            TEXT,
	screen_density           TEXT,
	text_size                INTEGER,
	dark_mode                INTEGER,
	high_contrast            INTEGER,
	reduce_motion            INTEGER,
	connectivity_type        TEXT,
	carrier_mcc              TEXT,
	carrier_mnc              TEXT,
	web_user_agent           TEXT,
	install_referrer         TEXT,
	referrer_store           TEXT,
	referrer_status          TEXT,
	referrer_attempts        INTEGER,
	referrer_wait_ms         INTEGER,
	referrer_click_ts        INTEGER,
	install_begin_ts         INTEGER,
	referrer_click_server_ts INTEGER,
	install_begin_server_ts  INTEGER,
	install_version          TEXT,
	google_play_instant      INTEGER,
	meta_referrer            TEXT,
	meta_referrer_ts         INTEGER,
	meta_referrer_is_ct      INTEGER,
	-- Apple Search Ads.
	asa_status               TEXT,
	asa_token_at             INTEGER,
	asa_resolved_at          INTEGER,
	asa_attribution          TEXT,
	-- Long values come last, so that reading the others follows no overflow page.
	match_details            TEXT,
	asa_token                TEXT,
	metadata                 TEXT
) STRICT;
CREATE UNIQUE INDEX app_installs_by_attempt ON app_installs (user_id, install_attempt_id) WHERE install_attempt_id IS NOT NULL;
-- One click credits at most one install.
CREATE UNIQUE INDEX app_installs_by_click ON app_installs (user_id, matched_click_id) WHERE matched_click_id IS NOT NULL;
CREATE INDEX app_installs_by_device ON app_installs (user_id, device_id, created_at) WHERE device_id IS NOT NULL;
CREATE INDEX app_installs_by_time ON app_installs (user_id, created_at);
CREATE INDEX app_installs_by_address ON app_installs (user_id, ip_hash, created_at) WHERE ip_hash IS NOT NULL;
CREATE INDEX app_installs_by_awaited_click ON app_installs (awaited_click_id) WHERE awaited_click_id IS NOT NULL;
CREATE INDEX app_installs_asa_pending ON app_installs (asa_token_at) WHERE asa_status = 'pending';

-- Kept apart so that nothing matches on it.
CREATE TABLE ad_identifiers (
	install_id          TEXT PRIMARY KEY,
	user_id             INTEGER NOT NULL,
	created_at          INTEGER NOT NULL,
	ad_id               TEXT,
	ad_tracking_limited INTEGER
) STRICT, WITHOUT ROWID;
