-- Amounts are whole millionths of a currency unit.

CREATE TABLE events (
	seq                     INTEGER PRIMARY KEY,
	id                      TEXT NOT NULL,
	user_id                 INTEGER NOT NULL,
	created_at              INTEGER NOT NULL,
	type                    TEXT NOT NULL, -- identify, lead, conversion or custom
	event_name              TEXT,
	source                  TEXT,          -- NULL from an app or a server; web or store
	client_event_id         TEXT,
	client_timestamp        TEXT,
	device_id               TEXT,
	customer_id             TEXT,
	session_id              TEXT,
	ip_raw                  TEXT,
	metadata                TEXT,
	sdk_name                TEXT,
	sdk_version             TEXT,
	web_click_id            TEXT,
	-- Conversions.
	revenue                 INTEGER,
	currency                TEXT,
	revenue_base            INTEGER,       -- in the account's currency; NULL while there is no rate
	transaction_type        TEXT,          -- purchase, refund or cancel
	transaction_id          TEXT,
	original_transaction_id TEXT,
	product_id              TEXT,
	quantity                INTEGER,
	store                   TEXT,
	purchase_type           TEXT,
	-- The install and link that earned the event.
	credit_basis            TEXT,          -- install, device or purchase
	install_id              TEXT,
	platform                TEXT,          -- the install's: ios or android
	matched_link_seq        INTEGER,
	matched_slug            TEXT,
	matched_click_id        TEXT,
	-- The link that last opened the app, which earns it instead while open_age is in its window.
	open_link_seq           INTEGER,
	open_slug               TEXT,
	open_click_id           TEXT,
	open_at                 INTEGER,
	open_age                INTEGER
) STRICT;
CREATE INDEX events_by_time ON events (user_id, created_at);
CREATE INDEX events_by_install ON events (user_id, install_id) WHERE install_id IS NOT NULL;
CREATE INDEX events_by_device ON events (user_id, device_id, created_at) WHERE device_id IS NOT NULL;
CREATE INDEX events_by_customer ON events (user_id, customer_id, type) WHERE customer_id IS NOT NULL;
CREATE INDEX events_by_session ON events (user_id, session_id, created_at) WHERE type = 'identify';
CREATE INDEX events_by_original ON events (user_id, original_transaction_id, created_at) WHERE original_transaction_id IS NOT NULL;
-- The three ways in which an event can be a duplicate.
CREATE UNIQUE INDEX events_by_client_id ON events (user_id, client_event_id) WHERE client_event_id IS NOT NULL;
CREATE UNIQUE INDEX events_by_transaction ON events (user_id, transaction_id, transaction_type, coalesce(store, ''))
	WHERE transaction_id IS NOT NULL;
CREATE UNIQUE INDEX events_by_signup ON events (user_id, customer_id) WHERE type = 'lead' AND event_name = 'signup';

-- Identifies arrive in any order, so each value keeps the time of the one that set it.
CREATE TABLE customers (
	seq              INTEGER PRIMARY KEY,
	user_id          INTEGER NOT NULL,
	customer_id      TEXT NOT NULL,
	created_at       INTEGER NOT NULL,
	updated_at       INTEGER NOT NULL,
	name             TEXT,
	name_at          INTEGER,
	email            TEXT,
	email_at         INTEGER,
	phone            TEXT,
	phone_at         INTEGER,
	first_install_id TEXT,
	first_install_at INTEGER,
	signed_up        INTEGER NOT NULL -- the first identify came from a recent first install
) STRICT;
CREATE UNIQUE INDEX customers_by_id ON customers (user_id, customer_id);
CREATE INDEX customers_by_age ON customers (user_id, created_at);
CREATE INDEX customers_by_install ON customers (user_id, first_install_id) WHERE first_install_id IS NOT NULL;

CREATE TABLE referrals (
	seq                  INTEGER PRIMARY KEY,
	id                   TEXT NOT NULL,
	user_id              INTEGER NOT NULL,
	created_at           INTEGER NOT NULL,
	install_id           TEXT NOT NULL,
	referrer_customer_id TEXT NOT NULL,
	referee_customer_id  TEXT NOT NULL,
	link_seq             INTEGER NOT NULL,
	link_slug            TEXT NOT NULL,
	match_source         TEXT,
	match_confidence     TEXT,
	status               TEXT NOT NULL, -- converted or rejected
	fraud_flags          TEXT,
	blocked_by           TEXT
) STRICT;
CREATE UNIQUE INDEX referrals_by_install ON referrals (user_id, install_id);
CREATE INDEX referrals_by_time ON referrals (user_id, created_at);
CREATE INDEX referrals_by_referrer ON referrals (user_id, referrer_customer_id, created_at);
CREATE INDEX referrals_by_referee ON referrals (user_id, referee_customer_id);
