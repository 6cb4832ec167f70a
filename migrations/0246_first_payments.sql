-- A referee's first payment. The row outlasts their referral and their events, so that it is announced once.
CREATE TABLE first_payments (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	customer_id TEXT NOT NULL,
	event_id    TEXT,    -- NULL if what was taken for a payment turned out to be none
	paid_at     INTEGER,
	announced   INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX first_payments_by_customer ON first_payments (user_id, customer_id);
