ALTER TABLE events ADD COLUMN trial TEXT; -- started or converted
ALTER TABLE events ADD COLUMN terms TEXT; -- activity.Terms, as JSON
ALTER TABLE erased_events ADD COLUMN trial TEXT;
ALTER TABLE erased_transactions ADD COLUMN terms TEXT;

-- A reversal can come before its refund, and the refund again after it.
CREATE TABLE refund_reversals (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	hash        BLOB NOT NULL, -- as in erased_transactions
	reversed_at INTEGER NOT NULL,
	updated_at  INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX refund_reversals_by_hash ON refund_reversals (user_id, hash);
CREATE INDEX refund_reversals_by_time ON refund_reversals (user_id, updated_at);

-- What Play has said of a purchase token, whichever of its orders were reported.
CREATE TABLE play_tokens (
	seq        INTEGER PRIMARY KEY,
	user_id    INTEGER NOT NULL,
	hash       BLOB NOT NULL,
	is_test    INTEGER NOT NULL,
	renewals   INTEGER NOT NULL, -- how many were notified
	renewed_at INTEGER,
	voided     INTEGER NOT NULL, -- the number of the last renewal that was voided
	revoked_at INTEGER,
	updated_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX play_tokens_by_hash ON play_tokens (user_id, hash);
CREATE INDEX play_tokens_by_time ON play_tokens (user_id, updated_at);
