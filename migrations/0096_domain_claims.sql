-- Many accounts may claim a host name until one proves it. SQLite cannot drop
-- a column's UNIQUE, so this small table is made again with the same columns.
CREATE TABLE custom_domains_before AS SELECT * FROM custom_domains ORDER BY seq;
DROP TABLE custom_domains;

CREATE TABLE custom_domains (
	seq          INTEGER PRIMARY KEY,
	id           TEXT NOT NULL UNIQUE,
	user_id      INTEGER NOT NULL,
	hostname     TEXT NOT NULL,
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
INSERT INTO custom_domains SELECT * FROM custom_domains_before ORDER BY seq;
DROP TABLE custom_domains_before;

-- This status now means a proof, which it did not take before.
UPDATE custom_domains SET status = 'pending_validation' WHERE status = 'issuing_certificate';

CREATE INDEX custom_domains_by_account ON custom_domains (user_id);
CREATE UNIQUE INDEX custom_domains_by_claim ON custom_domains (hostname, user_id);
CREATE UNIQUE INDEX custom_domains_held ON custom_domains (hostname) WHERE status NOT IN ('pending_validation', 'failed');

-- The claims to a name share its certificate, and the last one releases it.
CREATE TRIGGER custom_domains_released AFTER DELETE ON custom_domains WHEN old.requested BEGIN
	UPDATE custom_domains SET requested = 1 WHERE hostname = old.hostname;
	INSERT OR IGNORE INTO released_hostnames SELECT old.hostname WHERE NOT EXISTS (SELECT 1 FROM custom_domains WHERE hostname = old.hostname);
END;

-- A check that finds nothing new outdates no cache.
CREATE TRIGGER custom_domains_updated AFTER UPDATE OF status, chosen_at, removed_at ON custom_domains
	BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER custom_domains_inserted AFTER INSERT ON custom_domains BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER custom_domains_deleted AFTER DELETE ON custom_domains BEGIN UPDATE cache_generation SET generation = generation + 1; END;
