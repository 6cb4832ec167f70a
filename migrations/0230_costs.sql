-- What one ad campaign cost in one month. Its days are packed, so that a year of a thousand ads
-- is a few hundred rows: one short transaction replaces them, and a report reads them all.
CREATE TABLE costs (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	network     TEXT NOT NULL,
	ad_account  TEXT NOT NULL, -- this, campaign_id and app_id are empty where the upload did not say
	campaign    TEXT NOT NULL,
	campaign_id TEXT NOT NULL,
	app_id      TEXT NOT NULL,
	currency    TEXT NOT NULL,
	first_date  TEXT NOT NULL, -- YYYY-MM-DD, in the same month as last_date
	last_date   TEXT NOT NULL,
	amount      INTEGER NOT NULL, -- the sum of its days, in millionths of its currency
	parts       TEXT NOT NULL,    -- JSON: its ad groups, creatives and countries
	days        BLOB NOT NULL     -- varints: see storage/costs/month.go
) STRICT;
CREATE INDEX costs_by_date ON costs (user_id, first_date, currency, last_date);
CREATE INDEX costs_by_account ON costs (user_id);

-- Counts the changes to an account's costs. A change is worked out on a reader, and holds only for the count that it saw.
CREATE TABLE cost_revisions (
	user_id  INTEGER PRIMARY KEY,
	revision INTEGER NOT NULL
) STRICT;

-- The campaign of the reports that a cost's campaign counts under.
CREATE TABLE cost_mappings (
	user_id       INTEGER NOT NULL,
	network       TEXT NOT NULL,
	cost_campaign TEXT NOT NULL, -- a name or an id
	campaign      TEXT NOT NULL,
	is_automatic  INTEGER NOT NULL,
	seq           INTEGER PRIMARY KEY
) STRICT;
-- Not unique, because an erasure that takes a name out of one row can make it equal another.
CREATE INDEX cost_mappings_by_name ON cost_mappings (user_id, network, cost_campaign);
CREATE INDEX cost_mappings_by_account ON cost_mappings (user_id);
