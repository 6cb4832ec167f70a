-- What a record that was received by erased_at must not mention. The time leads,
-- so that a record which is not late costs one probe.
CREATE TABLE erased_names (
	user_id   INTEGER NOT NULL,
	erased_at INTEGER NOT NULL,
	hash      TEXT NOT NULL, -- SHA-256 of <account>:name:<id, email or phone>
	PRIMARY KEY (user_id, erased_at, hash)
) STRICT, WITHOUT ROWID;
