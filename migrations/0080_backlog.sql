-- Work that is too large for one transaction, with how far it has come.
CREATE TABLE backlog (
	seq         INTEGER PRIMARY KEY AUTOINCREMENT,
	user_id     INTEGER NOT NULL,
	kind        TEXT NOT NULL,
	key         TEXT NOT NULL,
	state       TEXT NOT NULL,
	created_at  INTEGER NOT NULL,
	due_at      INTEGER NOT NULL, -- its place in its account's queue
	error       TEXT,             -- of its last slice
	finished_at INTEGER           -- only while a caller may still want its state
) STRICT;
CREATE UNIQUE INDEX backlog_by_key ON backlog (user_id, kind, key) WHERE finished_at IS NULL;
CREATE INDEX backlog_by_turn ON backlog (user_id, due_at) WHERE finished_at IS NULL;
CREATE INDEX backlog_finished ON backlog (finished_at) WHERE finished_at IS NOT NULL;
