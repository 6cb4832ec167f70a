CREATE TABLE clicks (
	seq               INTEGER PRIMARY KEY,
	id                TEXT NOT NULL,
	user_id           INTEGER NOT NULL,
	clicked_at        INTEGER NOT NULL,
	link_seq          INTEGER NOT NULL,
	link_slug         TEXT NOT NULL,
	link_kind         TEXT NOT NULL DEFAULT '', -- empty for a permanent link
	source            TEXT NOT NULL, -- web or mobile_app
	origin            TEXT,          -- NULL for a tap; sdk or synthesized_referrer
	device_type       TEXT,          -- ios, android, desktop or other
	os                TEXT,
	os_major          INTEGER,
	os_minor          INTEGER,
	browser           TEXT,
	device_model      TEXT,
	lang              TEXT,
	ip_hash           BLOB,          -- its first 8 bytes
	ip_raw            TEXT,
	country           TEXT,
	region            TEXT,
	city              TEXT,
	asn               INTEGER,
	as_org            TEXT,
	referrer          TEXT,
	utm_source        TEXT,
	utm_medium        TEXT,
	utm_campaign      TEXT,
	utm_term          TEXT,
	utm_content       TEXT,
	link_params       TEXT,
	forwarded_query   TEXT,
	routing_rule      TEXT,
	bot_score         INTEGER,
	accept_language   TEXT,          -- common phrases are packed; see clicks.Phrasebook
	ua_raw            TEXT,          -- likewise
	-- From a link page's beacons.
	screen_width      INTEGER,
	screen_height     INTEGER,
	pixel_ratio       REAL,
	max_touch_points  INTEGER,
	connection_type   TEXT,
	text_size         INTEGER,
	dark_mode         INTEGER,
	high_contrast     INTEGER,
	reduce_motion     INTEGER,
	utc_offset_min    INTEGER,
	enriched_at       INTEGER,
	cta               TEXT,
	cta_at            INTEGER,
	-- From the SDK, when the link opened the app.
	device_id         TEXT,
	session_id        TEXT,
	client_click_time INTEGER,
	launch_referrer   TEXT,
	sdk_name          TEXT,
	sdk_version       TEXT,
	metadata          TEXT
) STRICT;

-- Every index here costs each tap, and one that is not in time order costs
-- several times more. Ids begin with their time; the address index begins with
-- a clicks.Slice. None calls a function, which would make each INSERT journal its pages.
CREATE UNIQUE INDEX clicks_by_id ON clicks (id, user_id);
CREATE INDEX clicks_by_time ON clicks (user_id, clicked_at);
CREATE INDEX clicks_by_address ON clicks (clicked_at / 3600000 * 16777216 + seq / 32768, user_id, ip_hash) WHERE ip_hash IS NOT NULL;
CREATE INDEX clicks_by_device ON clicks (user_id, device_id) WHERE device_id IS NOT NULL;

-- Beacons that reached the primary before their tap.
CREATE TABLE early_beacons (
	seq         INTEGER PRIMARY KEY,
	click_id    TEXT NOT NULL,
	received_at INTEGER NOT NULL,
	beacon      TEXT NOT NULL
) STRICT;
CREATE INDEX early_beacons_by_click ON early_beacons (click_id);
