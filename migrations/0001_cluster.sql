-- How far each outbox stream has been applied. A row must outlive any copy of
-- its outbox, so none is ever deleted.
CREATE TABLE outbox_streams (
	stream   TEXT PRIMARY KEY,
	position INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Outbox records that the primary could not apply.
CREATE TABLE dead_letters (
	seq        INTEGER PRIMARY KEY AUTOINCREMENT,
	stream     TEXT NOT NULL,
	position   INTEGER NOT NULL,
	kind       INTEGER NOT NULL,
	payload    BLOB NOT NULL,
	error      TEXT NOT NULL,
	created_at INTEGER NOT NULL
) STRICT;

-- Recent answers to forwarded commands, which make a retry harmless.
CREATE TABLE command_results (
	id         TEXT PRIMARY KEY,
	result     BLOB,
	created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX command_results_by_age ON command_results (created_at);
