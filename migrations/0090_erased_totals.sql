-- What reports count of an erased person's rows, so that no total moves. These
-- tables hold no id of a person, device, install, tap, event or transaction, and
-- times only to the quarter of an hour. Columns have the names that they had.
-- A tap column is the tap's dimensions that are not personal, as a JSON object.

CREATE TABLE erased_installs (
	seq              INTEGER PRIMARY KEY,
	user_id          INTEGER NOT NULL,
	created_at       INTEGER NOT NULL,
	is_reinstall     INTEGER NOT NULL DEFAULT 0,
	install_state    TEXT,    -- update, or NULL
	matched          INTEGER NOT NULL DEFAULT 0,
	matched_link_seq INTEGER,
	tap              TEXT,
	os               TEXT,    -- ios, android or other
	app_version      TEXT,
	match_source     TEXT,
	match_confidence TEXT,
	match_details    TEXT,    -- only whether each signal agreed
	fp_shadow_agree  INTEGER,
	fraud_flags      TEXT,
	blocked_by       TEXT,
	referrer_status  TEXT,
	asa_status       TEXT,
	sdk_name         TEXT,
	sdk_version      TEXT,
	delay            INTEGER, -- from tap to first launch
	tracked          INTEGER NOT NULL DEFAULT 0, -- it had a device id
	active_days      INTEGER  -- as in erased_activity
) STRICT;
CREATE INDEX erased_installs_by_time ON erased_installs (user_id, created_at);

CREATE TABLE erased_opens (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	created_at  INTEGER NOT NULL,
	times       INTEGER NOT NULL DEFAULT 1,
	link_seq    INTEGER NOT NULL,
	tap         TEXT,
	os          TEXT,
	app_version TEXT
) STRICT;
CREATE INDEX erased_opens_by_time ON erased_opens (user_id, created_at);

-- Both credits and the amount as it was sent stay, so that a later window or
-- currency gives what it would have given.
CREATE TABLE erased_events (
	seq                      INTEGER PRIMARY KEY,
	user_id                  INTEGER NOT NULL,
	created_at               INTEGER NOT NULL,
	times                    INTEGER NOT NULL DEFAULT 1, -- 1 if there is an amount
	type                     TEXT,
	source                   TEXT,
	platform                 TEXT,
	sdk_name                 TEXT,
	sdk_version              TEXT,
	revenue                  INTEGER,
	currency                 TEXT,
	revenue_base             INTEGER,
	base_currency            TEXT,
	store_environment        TEXT,
	transaction_type         TEXT,
	is_transaction           INTEGER NOT NULL DEFAULT 0,
	matched_link_seq         INTEGER,
	tap                      TEXT,
	open_link_seq            INTEGER,
	open_tap                 TEXT,
	open_age                 INTEGER, -- rounded up to hours, as windows are
	install_app_version      TEXT,
	install_match_source     TEXT,
	install_matched_link_seq INTEGER,
	-- Only for a conversion that counts towards its first install's value.
	installed_at             INTEGER,
	install_matched          INTEGER,
	install_os               TEXT,
	install_tap              TEXT
) STRICT;
CREATE INDEX erased_events_by_time ON erased_events (user_id, created_at);
CREATE INDEX erased_events_by_install_time ON erased_events (user_id, installed_at) WHERE installed_at IS NOT NULL;
CREATE INDEX erased_events_by_base_currency ON erased_events (user_id, base_currency, currency) WHERE revenue IS NOT NULL;
CREATE INDEX erased_web_events_of_link ON erased_events (matched_link_seq) WHERE source = 'web';

CREATE TABLE erased_referrals (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	created_at  INTEGER NOT NULL,
	link_seq    INTEGER NOT NULL,
	status      TEXT,
	fraud_flags TEXT
) STRICT;
CREATE INDEX erased_referrals_by_time ON erased_referrals (user_id, created_at);
CREATE INDEX erased_referrals_of_link ON erased_referrals (link_seq);

-- The next two would be columns, but adding one makes SQLite check its whole table.

-- The campaign, ad group and creative of a tap whose link_params were erased.
CREATE TABLE erased_campaigns (
	click_seq INTEGER PRIMARY KEY,
	user_id   INTEGER NOT NULL,
	params    TEXT NOT NULL
) STRICT;
CREATE TRIGGER erased_campaigns_click_deleted AFTER DELETE ON clicks BEGIN
	DELETE FROM erased_campaigns WHERE click_seq = old.seq;
END;

-- Bit n says that a first install's device was active n days later, by rows that were erased.
CREATE TABLE erased_activity (
	install_seq INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	days        INTEGER NOT NULL
) STRICT;
CREATE TRIGGER erased_activity_install_deleted AFTER DELETE ON app_installs BEGIN
	DELETE FROM erased_activity WHERE install_seq = old.seq;
END;
