-- How far each kind of history has been copied from another service: its last row.
CREATE TABLE import_progress (
	user_id   INTEGER NOT NULL,
	source    TEXT NOT NULL, -- the service's host
	stream    TEXT NOT NULL, -- clicks, app-installs, app-opens or events
	last_time INTEGER NOT NULL,
	last_id   TEXT NOT NULL,
	PRIMARY KEY (user_id, source, stream)
) STRICT, WITHOUT ROWID;

-- The part of a link's click_count that came from its old service, so that a
-- later run adds only what is new there.
CREATE TABLE imported_clicks (
	link_seq    INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	click_count INTEGER NOT NULL
) STRICT;
