-- Their deliveries share webhook_deliveries. They are no rows of webhooks, which the last release would post to as such.
CREATE TABLE destinations (
	seq                  INTEGER PRIMARY KEY,
	id                   TEXT NOT NULL UNIQUE,
	user_id              INTEGER NOT NULL,
	kind                 TEXT NOT NULL,
	name                 TEXT NOT NULL,
	consent              TEXT,
	pixel_id             TEXT,
	region               TEXT,
	as_website           INTEGER NOT NULL,
	app_id               TEXT, -- NULL takes every app
	url                  TEXT, -- of a PostHog that the account hosts
	events               TEXT NOT NULL,
	secret_sealed        BLOB NOT NULL,
	active               INTEGER NOT NULL,
	consecutive_failures INTEGER NOT NULL,
	failing_since        INTEGER,
	last_failure_at      INTEGER,
	recovered_at         INTEGER,
	disabled_at          INTEGER,
	disabled_reason      TEXT,
	created_at           INTEGER NOT NULL,
	updated_at           INTEGER NOT NULL
) STRICT;
CREATE INDEX destinations_by_account ON destinations (user_id);

-- The event that a destination's delivery stands for. Its status can also be skipped.
ALTER TABLE webhook_deliveries ADD COLUMN event_seq INTEGER;

CREATE TRIGGER apps_take_destinations AFTER DELETE ON apps
	BEGIN DELETE FROM destinations WHERE user_id = old.user_id AND app_id = old.id; END;
CREATE TRIGGER destinations_take_deliveries AFTER DELETE ON destinations BEGIN
	DELETE FROM webhook_deliveries WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE webhook_id = old.id ORDER BY seq LIMIT 50);
	INSERT INTO backlog (user_id, kind, key, state, created_at, due_at)
		SELECT old.user_id, 'webhook-log', old.id, json_quote(old.id), updated_at, updated_at
		FROM webhook_deliveries WHERE webhook_id = old.id ORDER BY seq DESC LIMIT 1;
END;
