ALTER TABLE fx_rates ADD COLUMN is_second_source INTEGER; -- NULL for the ECB's

-- The rates that an account's amounts wait for.
CREATE TABLE wanted_rates (
	user_id     INTEGER NOT NULL,
	currency    TEXT NOT NULL,
	day         INTEGER NOT NULL, -- a UTC midnight, or -1 while the currency has no rate at all
	created_at  INTEGER NOT NULL,
	given_up_at INTEGER,          -- no source has the day, so another day's rate serves
	PRIMARY KEY (user_id, currency, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX wanted_rates_open ON wanted_rates (day, currency) WHERE given_up_at IS NULL;

-- The last try at each file of rates, so that no restart or election cuts a pause short.
CREATE TABLE rate_downloads (
	url_hash TEXT PRIMARY KEY,
	tried_at INTEGER NOT NULL,
	failures INTEGER NOT NULL, -- in a row; a try counts as one until it ends
	error    TEXT
) STRICT, WITHOUT ROWID;

-- Amounts that already wait for a rate ask for one.
INSERT OR IGNORE INTO backlog (user_id, kind, key, state, created_at, due_at)
	SELECT id, 'revenue.convert', '', '{}', created_at, 0 FROM users
	WHERE EXISTS (SELECT 1 FROM events WHERE user_id = users.id AND revenue IS NOT NULL AND base_currency IS NULL)
		OR EXISTS (SELECT 1 FROM erased_events WHERE user_id = users.id AND revenue IS NOT NULL AND base_currency IS NULL)
	ORDER BY id;
