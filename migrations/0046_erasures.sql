-- Whom a record that is still on its way must not bring back.
CREATE TABLE tombstones (
	user_id   INTEGER NOT NULL,
	hash      TEXT NOT NULL, -- SHA-256 of <account>:<subject>:<id>
	erased_at INTEGER NOT NULL,
	PRIMARY KEY (user_id, hash)
) STRICT, WITHOUT ROWID;

-- Outlasts the tombstones, so that restoring any backup can erase again.
CREATE TABLE erasures (
	user_id   INTEGER NOT NULL,
	subject   TEXT NOT NULL, -- device, install or customer; or account, with user_id 0
	reference TEXT NOT NULL, -- the start of the hash
	erased_at INTEGER NOT NULL,
	vacuumed  INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (user_id, subject, reference, erased_at)
) STRICT, WITHOUT ROWID;
