-- A block is a copy, by column, of what reports read of an account's rows from one time up to another.
CREATE TABLE report_blocks (
	seq       INTEGER PRIMARY KEY AUTOINCREMENT,
	user_id   INTEGER NOT NULL,
	source    TEXT NOT NULL,
	starts_at INTEGER NOT NULL,
	ends_at   INTEGER NOT NULL,
	basis     INTEGER NOT NULL, -- a hash of the definitions and settings that it was read with
	row_count INTEGER NOT NULL,
	weight    INTEGER NOT NULL -- about the work of reading it again, in rows
) STRICT;
CREATE INDEX report_blocks_by_time ON report_blocks (user_id, source, ends_at);

CREATE TABLE report_columns (
	seq       INTEGER PRIMARY KEY,
	user_id   INTEGER NOT NULL,
	block_seq INTEGER NOT NULL,
	name      TEXT NOT NULL,
	choices   BLOB NOT NULL, -- the distinct values
	codes     BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX report_columns_by_name ON report_columns (user_id, block_seq, name);

CREATE TRIGGER report_blocks_deleted AFTER DELETE ON report_blocks BEGIN
	DELETE FROM report_columns WHERE user_id = old.user_id AND block_seq = old.seq;
END;

-- Blocks may hold an account's rows from before this time, so changes to those are noted.
CREATE TABLE block_reach (
	user_id    INTEGER PRIMARY KEY,
	until      INTEGER NOT NULL,
	generation INTEGER NOT NULL DEFAULT 0 -- a block that was read in an earlier one is not stored
) STRICT;

-- Each row up to seq that came too late for its block is in changed_rows. Reads look for the others.
CREATE TABLE block_marks (
	table_name TEXT PRIMARY KEY,
	seq        INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The rows of an hour that reads take from their table, and not from a block.
CREATE TABLE changed_rows (
	user_id    INTEGER NOT NULL,
	table_name TEXT NOT NULL,
	hour       INTEGER NOT NULL,
	seqs       TEXT, -- with a comma on each side of each; NULL for so many that the blocks are of no use
	revision   INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (user_id, table_name, hour)
) STRICT, WITHOUT ROWID;

-- A tap or an install that has changed, and with it the rows that take values from it.
CREATE TABLE changed_credits (
	seq     INTEGER PRIMARY KEY AUTOINCREMENT,
	user_id INTEGER NOT NULL,
	id      TEXT NOT NULL -- * for all
) STRICT;
CREATE INDEX changed_credits_of_account ON changed_credits (user_id);

CREATE TRIGGER block_reach_deleted AFTER DELETE ON block_reach BEGIN
	DELETE FROM changed_rows WHERE user_id = old.user_id;
	DELETE FROM changed_credits WHERE user_id = old.user_id;
END;

-- Inserting into these two views is how the triggers below note a change.
CREATE VIEW row_changed (table_name, user_id, at, seq) AS SELECT NULL, NULL, NULL, NULL WHERE false;
CREATE TRIGGER row_changed_noted INSTEAD OF INSERT ON row_changed
	WHEN new.at < (SELECT until FROM block_reach WHERE user_id = new.user_id)
BEGIN
	INSERT INTO changed_rows (user_id, table_name, hour, seqs)
	VALUES (new.user_id, new.table_name, new.at / 3600000 * 3600000, ',' || new.seq || ',')
	ON CONFLICT DO UPDATE SET revision = revision + 1,
		seqs = CASE WHEN instr(seqs, excluded.seqs) THEN seqs WHEN length(seqs) < 4000 THEN seqs || new.seq || ',' END;
END;

CREATE VIEW credit_changed (user_id, at, id) AS SELECT NULL, NULL, NULL WHERE false;
CREATE TRIGGER credit_changed_noted INSTEAD OF INSERT ON credit_changed
	WHEN new.at < (SELECT until FROM block_reach WHERE user_id = new.user_id)
BEGIN
	INSERT INTO changed_credits (user_id, id) VALUES (new.user_id, new.id);
END;

-- A device's activity is a part of its install's row.
CREATE VIEW activity_changed (user_id, device_id, at) AS SELECT NULL, NULL, NULL WHERE false;
CREATE TRIGGER activity_changed_noted INSTEAD OF INSERT ON activity_changed WHEN new.device_id IS NOT NULL BEGIN
	INSERT INTO row_changed SELECT 'app_installs', user_id, created_at, seq FROM app_installs INDEXED BY app_installs_by_device
	WHERE user_id = new.user_id AND device_id = new.device_id
		AND created_at BETWEEN new.at - 63 * 86400000 AND new.at / 86400000 * 86400000 - 1
	ORDER BY created_at, seq LIMIT 5;
END;

-- Totals of the days whose raw rows may be gone. Rows with the same values add up.
CREATE TABLE day_totals (
	seq              INTEGER PRIMARY KEY,
	user_id          INTEGER NOT NULL,
	day              INTEGER NOT NULL DEFAULT 0, -- within a quarter of an hour of its midnight, so that a large day fits several blocks
	link_seq         INTEGER NOT NULL DEFAULT 0,
	device           TEXT,
	app              TEXT,
	country          TEXT,
	network          TEXT,
	campaign         TEXT,
	adgroup          TEXT,
	creative         TEXT,
	utm_source       TEXT,
	currency         TEXT NOT NULL,
	clicks           INTEGER NOT NULL DEFAULT 0,
	installs         INTEGER NOT NULL DEFAULT 0,
	matched_installs INTEGER NOT NULL DEFAULT 0,
	reinstalls       INTEGER NOT NULL DEFAULT 0,
	opens            INTEGER NOT NULL DEFAULT 0,
	leads            INTEGER NOT NULL DEFAULT 0,
	revenue          INTEGER NOT NULL DEFAULT 0,
	reopen_events    INTEGER NOT NULL DEFAULT 0,
	reopen_revenue   INTEGER NOT NULL DEFAULT 0,
	events           INTEGER NOT NULL DEFAULT 0,
	purchases        INTEGER NOT NULL DEFAULT 0,
	trials           INTEGER NOT NULL DEFAULT 0,
	proceeds         INTEGER NOT NULL DEFAULT 0,
	without_proceeds INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX day_totals_by_day ON day_totals (user_id, day);

-- What later rows take from a tap or an install that retention has deleted.
CREATE TABLE swept_credits (
	seq        INTEGER PRIMARY KEY,
	user_id    INTEGER NOT NULL,
	id         TEXT NOT NULL, -- the tap's or the install's
	install_id TEXT,
	link_seq   INTEGER,
	swept_at   INTEGER NOT NULL,
	kept       TEXT NOT NULL,
	of_web_customer INTEGER NOT NULL DEFAULT 0 -- a customer came by this tap to a website
) STRICT;
CREATE UNIQUE INDEX swept_credits_by_id ON swept_credits (id, user_id);
CREATE INDEX swept_credits_by_install ON swept_credits (install_id) WHERE install_id IS NOT NULL;
CREATE INDEX swept_credits_by_time ON swept_credits (user_id, swept_at);

ALTER TABLE erased_installs ADD COLUMN app_id TEXT;
ALTER TABLE erased_events ADD COLUMN event_name TEXT;
ALTER TABLE erased_events ADD COLUMN install_app_id TEXT;
ALTER TABLE erased_events ADD COLUMN payer INTEGER; -- a random number that one person's purchases share
ALTER TABLE customer_touches ADD COLUMN app_id TEXT;
ALTER TABLE event_origins ADD COLUMN app_id TEXT;

ALTER TABLE rollup_state ADD COLUMN totalling_day INTEGER; -- the day that is on its way into day_totals, or last went there
ALTER TABLE rollup_state ADD COLUMN links_only_through INTEGER; -- frozen days up to this one are only in link_daily
ALTER TABLE rollup_state ADD COLUMN cohorts_swept_through INTEGER; -- the last day that lost installs or what they did

-- Blocks replace breakdowns and click_hours. With no day built, the previous release reads raw rows.
DELETE FROM breakdowns;
DELETE FROM click_hours;
UPDATE rollup_state SET through_day = coalesce(frozen_through, -86400000), clicks_through = NULL, revision = revision + 1,
	links_only_through = frozen_through, cohorts_swept_through = frozen_through;

CREATE TRIGGER rollups_frozen_without_totals AFTER UPDATE OF frozen_through ON rollup_state
	WHEN new.totalling_day IS NOT new.frozen_through
BEGIN
	UPDATE rollup_state SET links_only_through = new.frozen_through, cohorts_swept_through = new.frozen_through WHERE user_id = new.user_id;
END;
CREATE TRIGGER rollups_totalling_outdated AFTER UPDATE OF through_day ON rollup_state WHEN new.through_day < new.totalling_day BEGIN
	UPDATE rollup_state SET totalling_day = NULL WHERE user_id = new.user_id;
END;
