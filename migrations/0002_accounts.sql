-- An account. Other tables name it as user_id; AUTOINCREMENT keeps a late
-- record from ever reaching a newer account.
CREATE TABLE users (
	id         INTEGER PRIMARY KEY AUTOINCREMENT,
	username   TEXT NOT NULL UNIQUE,
	email      TEXT NOT NULL,
	created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE api_keys (
	seq        INTEGER PRIMARY KEY,
	id         TEXT NOT NULL UNIQUE,
	user_id    INTEGER NOT NULL,
	kind       TEXT NOT NULL,        -- account or sdk
	name       TEXT,
	key_hash   BLOB NOT NULL UNIQUE, -- SHA-256 of the whole key
	key_prefix TEXT NOT NULL,
	key_sealed BLOB,                 -- SDK keys only: an encrypted copy, to show again
	scopes     TEXT,
	created_at INTEGER NOT NULL,
	revoked_at INTEGER
) STRICT;
CREATE INDEX api_keys_by_account ON api_keys (user_id);

CREATE TRIGGER users_updated AFTER UPDATE ON users BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER users_deleted AFTER DELETE ON users BEGIN UPDATE cache_generation SET generation = generation + 1; END;
