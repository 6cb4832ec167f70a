CREATE TABLE webhooks (
	seq                  INTEGER PRIMARY KEY,
	id                   TEXT NOT NULL UNIQUE,
	user_id              INTEGER NOT NULL,
	app_id               TEXT, -- NULL takes every app
	url                  TEXT NOT NULL,
	events               TEXT NOT NULL,
	secret_sealed        BLOB NOT NULL,
	active               INTEGER NOT NULL,
	consecutive_failures INTEGER NOT NULL,
	disabled_at          INTEGER,
	disabled_reason      TEXT,
	created_at           INTEGER NOT NULL,
	updated_at           INTEGER NOT NULL
) STRICT;
CREATE INDEX webhooks_by_account ON webhooks (user_id);

-- The queue and the log in one.
CREATE TABLE webhook_deliveries (
	seq                  INTEGER PRIMARY KEY,
	id                   TEXT NOT NULL UNIQUE,
	user_id              INTEGER NOT NULL,
	webhook_id           TEXT NOT NULL,
	event_id             TEXT NOT NULL,
	event                TEXT NOT NULL,
	status               TEXT NOT NULL, -- pending, delivered or failed
	attempt              INTEGER NOT NULL DEFAULT 0,
	http_status          INTEGER,
	error                TEXT,
	next_attempt_at      INTEGER,       -- set exactly while it is pending
	delivered_at         INTEGER,
	created_at           INTEGER NOT NULL,
	updated_at           INTEGER NOT NULL,
	-- Whom data names, so that an erasure finds it.
	device_id            TEXT,
	install_id           TEXT,
	click_id             TEXT,
	customer_id          TEXT,
	referrer_customer_id TEXT,
	response_excerpt     TEXT,
	data                 TEXT NOT NULL
) STRICT;
CREATE INDEX webhook_deliveries_by_webhook ON webhook_deliveries (webhook_id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (webhook_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX webhook_deliveries_by_age ON webhook_deliveries (user_id, created_at);
CREATE INDEX webhook_deliveries_by_device ON webhook_deliveries (user_id, device_id) WHERE device_id IS NOT NULL;
CREATE INDEX webhook_deliveries_by_install ON webhook_deliveries (user_id, install_id) WHERE install_id IS NOT NULL;
CREATE INDEX webhook_deliveries_by_click ON webhook_deliveries (user_id, click_id) WHERE click_id IS NOT NULL;
CREATE INDEX webhook_deliveries_by_customer ON webhook_deliveries (user_id, customer_id) WHERE customer_id IS NOT NULL;
CREATE INDEX webhook_deliveries_by_referrer ON webhook_deliveries (user_id, referrer_customer_id) WHERE referrer_customer_id IS NOT NULL;

CREATE TRIGGER apps_take_webhooks AFTER DELETE ON apps
	BEGIN DELETE FROM webhooks WHERE user_id = old.user_id AND app_id = old.id; END;
-- A daily job deletes the rest of a log that is too long for one transaction.
CREATE TRIGGER webhooks_take_deliveries AFTER DELETE ON webhooks
	BEGIN DELETE FROM webhook_deliveries WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE webhook_id = old.id ORDER BY seq LIMIT 1000); END;
