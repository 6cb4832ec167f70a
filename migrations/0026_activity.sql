CREATE TABLE app_opens (
	seq         INTEGER PRIMARY KEY,
	id          TEXT NOT NULL,
	user_id     INTEGER NOT NULL,
	created_at  INTEGER NOT NULL,
	link_seq    INTEGER NOT NULL,
	slug        TEXT NOT NULL,
	click_id    TEXT,
	device_id   TEXT,
	install_id  TEXT,
	app_version TEXT,
	os          TEXT,
	ip_hash     BLOB
) STRICT;
CREATE INDEX app_opens_by_time ON app_opens (user_id, created_at);
CREATE INDEX app_opens_by_device ON app_opens (user_id, device_id, created_at) WHERE device_id IS NOT NULL;
CREATE INDEX app_opens_by_install ON app_opens (user_id, install_id, created_at) WHERE install_id IS NOT NULL;

-- The first ping of a device in each UTC day.
CREATE TABLE device_days (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	device_id   TEXT NOT NULL,
	day         INTEGER NOT NULL, -- its midnight
	created_at  INTEGER NOT NULL,
	app_version TEXT,
	os          TEXT
) STRICT;
CREATE UNIQUE INDEX device_days_by_device ON device_days (user_id, device_id, day);
CREATE INDEX device_days_by_day ON device_days (user_id, day);

CREATE TABLE app_sessions (
	seq           INTEGER PRIMARY KEY,
	user_id       INTEGER NOT NULL,
	session_id    TEXT NOT NULL,
	started_at    INTEGER NOT NULL,
	device_id     TEXT,
	install_id    TEXT,
	customer_id   TEXT,
	open_link_seq INTEGER,
	open_slug     TEXT,
	open_at       INTEGER,
	screen_count  INTEGER NOT NULL,
	screens       TEXT NOT NULL, -- the first 50, as JSON
	seen_views    BLOB           -- digests of the views counted, so that a resent one counts once
) STRICT;
CREATE UNIQUE INDEX app_sessions_by_id ON app_sessions (user_id, session_id);
CREATE INDEX app_sessions_by_time ON app_sessions (user_id, started_at);
CREATE INDEX app_sessions_by_device ON app_sessions (user_id, device_id) WHERE device_id IS NOT NULL;
CREATE INDEX app_sessions_by_install ON app_sessions (user_id, install_id) WHERE install_id IS NOT NULL;
CREATE INDEX app_sessions_by_customer ON app_sessions (user_id, customer_id) WHERE customer_id IS NOT NULL;
