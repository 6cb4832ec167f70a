-- Which transaction a row of erased_events was, so that it counts once and a refund finds it.
CREATE TABLE erased_transactions (
	event_seq     INTEGER PRIMARY KEY,
	user_id       INTEGER NOT NULL,
	hash          BLOB NOT NULL, -- SHA-256 of <account>:transaction:<id>
	original_hash BLOB,          -- the same of original_transaction_id
	store         TEXT
) STRICT;
CREATE INDEX erased_transactions_by_hash ON erased_transactions (user_id, hash);
CREATE INDEX erased_transactions_by_original ON erased_transactions (user_id, original_hash) WHERE original_hash IS NOT NULL;
CREATE TRIGGER erased_transactions_event_deleted AFTER DELETE ON erased_events BEGIN
	DELETE FROM erased_transactions WHERE event_seq = old.seq;
END;
