-- An account. Other tables name it as user_id; AUTOINCREMENT keeps a late
-- record from ever reaching a newer account.
CREATE TABLE users (
	id             INTEGER PRIMARY KEY AUTOINCREMENT,
	username       TEXT NOT NULL UNIQUE,
	email          TEXT NOT NULL,
	tenant         INTEGER NOT NULL DEFAULT 0, -- came through signup
	parent_id      INTEGER UNIQUE,             -- of a test account: the live one
	retention_days INTEGER,                    -- null follows the deployment
	currency       TEXT NOT NULL DEFAULT 'EUR',
	redirect_hosts TEXT,
	created_at     INTEGER NOT NULL,
	last_active_at INTEGER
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
	used_at    INTEGER,              -- to within an hour
	revoked_at INTEGER
) STRICT;
CREATE INDEX api_keys_by_account ON api_keys (user_id);

-- Nodes cache accounts and keys; noting their use does not outdate that.
CREATE TRIGGER api_keys_updated AFTER UPDATE ON api_keys WHEN old.used_at IS new.used_at
	BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER api_keys_deleted AFTER DELETE ON api_keys BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER users_updated AFTER UPDATE ON users WHEN old.last_active_at IS new.last_active_at
	BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER users_deleted AFTER DELETE ON users BEGIN UPDATE cache_generation SET generation = generation + 1; END;
