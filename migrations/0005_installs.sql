CREATE TABLE app_installs (
	seq                INTEGER PRIMARY KEY,
	id                 TEXT NOT NULL UNIQUE,
	user_id            INTEGER NOT NULL,
	created_at         INTEGER NOT NULL,
	install_attempt_id TEXT,
	install_state      TEXT,
	is_reinstall       INTEGER NOT NULL,
	device_id          TEXT,
	os                 TEXT,
	ip_hash            BLOB,
	ip_raw             TEXT,
	install_referrer   TEXT,
	referrer_store     TEXT,
	matched            INTEGER NOT NULL,
	matched_click_id   TEXT,
	matched_link_seq   INTEGER,
	matched_slug       TEXT,
	match_source       TEXT,
	referrer_source    TEXT,
	match_confidence   TEXT,
	fraud_flags        TEXT
) STRICT;
CREATE UNIQUE INDEX app_installs_by_attempt ON app_installs (user_id, install_attempt_id) WHERE install_attempt_id IS NOT NULL;
-- One click credits at most one install.
CREATE UNIQUE INDEX app_installs_by_click ON app_installs (user_id, matched_click_id) WHERE matched_click_id IS NOT NULL;
CREATE INDEX app_installs_by_device ON app_installs (user_id, device_id) WHERE device_id IS NOT NULL;
CREATE INDEX app_installs_by_time ON app_installs (user_id, created_at);
