-- What the fingerprint has learned from an account's installs on one platform.
CREATE TABLE match_experience (
	user_id    INTEGER NOT NULL,
	platform   TEXT NOT NULL,
	learned_at INTEGER NOT NULL,
	tallies    BLOB NOT NULL,
	PRIMARY KEY (user_id, platform)
) STRICT, WITHOUT ROWID;
CREATE INDEX match_experience_by_age ON match_experience (user_id, learned_at);
