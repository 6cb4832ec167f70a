-- The ECB's reference rates.
CREATE TABLE fx_rates (
	currency TEXT NOT NULL,
	date     INTEGER NOT NULL, -- a UTC midnight
	rate     TEXT NOT NULL,    -- units for one euro, in the ECB's own digits
	PRIMARY KEY (currency, date)
) STRICT, WITHOUT ROWID;

-- What revenue_base is in. It differs from the account's currency from a change
-- of that until the row is converted.
ALTER TABLE events ADD COLUMN base_currency TEXT;
ALTER TABLE events ADD COLUMN store_environment TEXT;                 -- Production or Sandbox
ALTER TABLE events ADD COLUMN store_only INTEGER NOT NULL DEFAULT 0; -- the app has not reported it
CREATE INDEX events_by_base_currency ON events (user_id, base_currency, currency) WHERE revenue IS NOT NULL;

CREATE TABLE app_store_endpoints (
	app_id               TEXT PRIMARY KEY,
	user_id              INTEGER NOT NULL,
	token_hash           BLOB NOT NULL UNIQUE,
	token_sealed         BLOB NOT NULL, -- an encrypted copy, to show again
	play_service_account TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE store_notifications (
	seq             INTEGER PRIMARY KEY,
	user_id         INTEGER NOT NULL,
	app_id          TEXT NOT NULL,
	store           TEXT NOT NULL,
	notification_id TEXT NOT NULL, -- '' for the latest that could not be verified
	type            TEXT,
	subtype         TEXT,
	environment     TEXT,
	transaction_id  TEXT,
	purchase_token  TEXT,          -- only while it waits for the app's report
	effect          TEXT,
	outcome         TEXT NOT NULL,
	error           TEXT,
	sent_at         INTEGER,       -- by the store's clock
	created_at      INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX store_notifications_by_id ON store_notifications (app_id, store, notification_id);
CREATE INDEX store_notifications_by_app ON store_notifications (app_id);
CREATE INDEX store_notifications_by_time ON store_notifications (user_id, created_at);
CREATE INDEX store_notifications_by_transaction ON store_notifications (user_id, transaction_id) WHERE transaction_id IS NOT NULL;
CREATE INDEX store_notifications_by_token ON store_notifications (user_id, purchase_token) WHERE purchase_token IS NOT NULL;

CREATE TRIGGER stores_app_deleted AFTER DELETE ON apps BEGIN
	DELETE FROM app_store_endpoints WHERE app_id = old.id;
	DELETE FROM store_notifications WHERE app_id = old.id;
END;
