CREATE TABLE custom_domains (
	seq          INTEGER PRIMARY KEY,
	id           TEXT NOT NULL UNIQUE,
	user_id      INTEGER NOT NULL,
	hostname     TEXT NOT NULL UNIQUE,
	status       TEXT NOT NULL,
	status_at    INTEGER NOT NULL,
	dns_records  TEXT,             -- what the owner is asked to publish
	problem      TEXT,             -- found by the last check
	requested    INTEGER NOT NULL, -- Tapline asked Fly for the certificate, so it may delete it
	created_at   INTEGER NOT NULL,
	checked_at   INTEGER,
	activated_at INTEGER,          -- for the first time
	chosen_at    INTEGER,          -- as the canonical domain
	removed_at   INTEGER
) STRICT;
CREATE INDEX custom_domains_by_account ON custom_domains (user_id);

-- Certificates that have yet to be deleted at Fly. A trigger fills it, so that a
-- deleted account leaves none behind either.
CREATE TABLE released_hostnames (hostname TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER custom_domains_released AFTER DELETE ON custom_domains WHEN old.requested
	BEGIN INSERT OR IGNORE INTO released_hostnames VALUES (old.hostname); END;

-- A check that finds nothing new outdates no cache.
CREATE TRIGGER custom_domains_updated AFTER UPDATE OF status, chosen_at, removed_at ON custom_domains
	BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER custom_domains_inserted AFTER INSERT ON custom_domains BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER custom_domains_deleted AFTER DELETE ON custom_domains BEGIN UPDATE cache_generation SET generation = generation + 1; END;
