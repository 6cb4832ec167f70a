-- What is left of revenue after tax and the store's commission, in the same currency.
ALTER TABLE events ADD COLUMN proceeds INTEGER;
ALTER TABLE erased_events ADD COLUMN proceeds INTEGER;

-- Deliveries are logged in store_notifications, with <provider>:<account> for an app's id.
CREATE TABLE integrations (
	seq           INTEGER PRIMARY KEY,
	user_id       INTEGER NOT NULL,
	provider      TEXT NOT NULL, -- revenuecat or stripe
	token_hash    BLOB NOT NULL UNIQUE,
	token_sealed  BLOB NOT NULL, -- an encrypted copy, to show again
	secret_sealed BLOB,          -- RevenueCat's Authorization value, or Stripe's signing secret
	UNIQUE (user_id, provider)
) STRICT;

-- A payment at Stripe has several ids. Each leads to a better one, and events are under the best.
CREATE TABLE payment_ids (
	user_id   INTEGER NOT NULL,
	hash      BLOB NOT NULL, -- of an id, as in erased_transactions
	better_id BLOB NOT NULL, -- encrypted with that id
	PRIMARY KEY (user_id, hash)
) STRICT, WITHOUT ROWID;

CREATE TABLE buyer_handles (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	handle      TEXT NOT NULL, -- Stripe's subscription or customer, or RevenueCat's anonymous id
	customer_id TEXT NOT NULL,
	UNIQUE (user_id, handle)
) STRICT;
CREATE INDEX buyer_handles_by_customer ON buyer_handles (user_id, customer_id);

-- Each id of the buyer of a sale whose customer may yet turn out to be another.
CREATE TABLE unsettled_buyers (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	event_seq   INTEGER NOT NULL,
	buyer_id    TEXT NOT NULL,
	is_handle   INTEGER NOT NULL,
	customer_id TEXT,             -- whom the sale is booked under meanwhile
	created_at  INTEGER NOT NULL, -- the event's
	UNIQUE (event_seq, buyer_id)
) STRICT;
CREATE INDEX unsettled_buyers_by_buyer ON unsettled_buyers (user_id, buyer_id, event_seq);
CREATE INDEX unsettled_buyers_by_customer ON unsettled_buyers (user_id, customer_id) WHERE customer_id IS NOT NULL;
CREATE INDEX unsettled_buyers_by_time ON unsettled_buyers (user_id, created_at);
CREATE TRIGGER unsettled_buyers_event_deleted AFTER DELETE ON events WHEN old.transaction_id IS NOT NULL BEGIN
	DELETE FROM unsettled_buyers WHERE event_seq = old.seq;
END;
