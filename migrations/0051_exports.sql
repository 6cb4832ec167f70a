-- A large CSV export. Its file is in the database, so every node can serve it
-- and a new primary can go on writing it.
CREATE TABLE export_jobs (
	seq         INTEGER PRIMARY KEY AUTOINCREMENT,
	id          TEXT NOT NULL UNIQUE,
	user_id     INTEGER NOT NULL,
	data        TEXT NOT NULL,
	selection   TEXT NOT NULL,
	status      TEXT NOT NULL, -- queued, running, done, failed or expired
	total_rows  INTEGER NOT NULL,
	row_count   INTEGER NOT NULL,
	bytes       INTEGER NOT NULL,
	position    TEXT,          -- the last row written
	attempts    INTEGER NOT NULL,
	retry_at    INTEGER,
	error       TEXT,
	created_at  INTEGER NOT NULL,
	finished_at INTEGER,
	expires_at  INTEGER
) STRICT;
CREATE INDEX export_jobs_by_account ON export_jobs (user_id);
CREATE INDEX export_jobs_unfinished ON export_jobs (seq) WHERE finished_at IS NULL;

CREATE TABLE export_parts (
	seq     INTEGER PRIMARY KEY,
	user_id INTEGER NOT NULL,
	job_seq INTEGER NOT NULL,
	start   INTEGER NOT NULL, -- its first byte's place in the file
	packed  BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX export_parts_by_place ON export_parts (job_seq, start);

-- Commit order. New rows are found by their seq, so storing one costs nothing
-- here. A row that changes gets an entry, which moves to the end each time.
CREATE TABLE export_changes (
	seq        INTEGER PRIMARY KEY AUTOINCREMENT,
	user_id    INTEGER NOT NULL,
	table_name TEXT NOT NULL,
	row_seq    INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX export_changes_by_row ON export_changes (table_name, row_seq);
CREATE INDEX export_changes_by_account ON export_changes (user_id, table_name);

-- SQLite uses the seq of a table's newest row again once that row is deleted. A
-- cursor that has not seen an entry here goes back to its row_seq.
CREATE TABLE export_rewinds (
	seq        INTEGER PRIMARY KEY AUTOINCREMENT,
	table_name TEXT NOT NULL,
	row_seq    INTEGER NOT NULL
) STRICT;

-- Only the exported columns, so that a screen beacon costs nothing either.
CREATE TRIGGER clicks_changed AFTER UPDATE OF
	clicked_at, link_slug, link_kind, source, origin, device_type, os, os_major, browser, device_model, device_id, country,
	region, city, lang, referrer, utm_source, utm_medium, utm_campaign, utm_term, utm_content, link_params, routing_rule,
	cta, cta_at, bot_score, sdk_name, sdk_version, metadata
ON clicks BEGIN
	DELETE FROM export_changes WHERE table_name = 'clicks' AND row_seq = new.seq;
	INSERT INTO export_changes (user_id, table_name, row_seq) VALUES (new.user_id, 'clicks', new.seq);
END;
CREATE TRIGGER clicks_gone AFTER DELETE ON clicks
	BEGIN DELETE FROM export_changes WHERE table_name = 'clicks' AND row_seq = old.seq; END;
CREATE TRIGGER clicks_rewound AFTER DELETE ON clicks WHEN NOT EXISTS (SELECT 1 FROM clicks WHERE seq > old.seq)
	BEGIN INSERT INTO export_rewinds (table_name, row_seq) SELECT 'clicks', coalesce(max(seq), 0) FROM clicks; END;

CREATE TRIGGER app_installs_changed AFTER UPDATE ON app_installs BEGIN
	DELETE FROM export_changes WHERE table_name = 'app_installs' AND row_seq = new.seq;
	INSERT INTO export_changes (user_id, table_name, row_seq) VALUES (new.user_id, 'app_installs', new.seq);
END;
CREATE TRIGGER app_installs_gone AFTER DELETE ON app_installs
	BEGIN DELETE FROM export_changes WHERE table_name = 'app_installs' AND row_seq = old.seq; END;
CREATE TRIGGER app_installs_rewound AFTER DELETE ON app_installs WHEN NOT EXISTS (SELECT 1 FROM app_installs WHERE seq > old.seq)
	BEGIN INSERT INTO export_rewinds (table_name, row_seq) SELECT 'app_installs', coalesce(max(seq), 0) FROM app_installs; END;

CREATE TRIGGER app_opens_changed AFTER UPDATE ON app_opens BEGIN
	DELETE FROM export_changes WHERE table_name = 'app_opens' AND row_seq = new.seq;
	INSERT INTO export_changes (user_id, table_name, row_seq) VALUES (new.user_id, 'app_opens', new.seq);
END;
CREATE TRIGGER app_opens_gone AFTER DELETE ON app_opens
	BEGIN DELETE FROM export_changes WHERE table_name = 'app_opens' AND row_seq = old.seq; END;
CREATE TRIGGER app_opens_rewound AFTER DELETE ON app_opens WHEN NOT EXISTS (SELECT 1 FROM app_opens WHERE seq > old.seq)
	BEGIN INSERT INTO export_rewinds (table_name, row_seq) SELECT 'app_opens', coalesce(max(seq), 0) FROM app_opens; END;

CREATE TRIGGER events_changed AFTER UPDATE ON events BEGIN
	DELETE FROM export_changes WHERE table_name = 'events' AND row_seq = new.seq;
	INSERT INTO export_changes (user_id, table_name, row_seq) VALUES (new.user_id, 'events', new.seq);
END;
CREATE TRIGGER events_gone AFTER DELETE ON events
	BEGIN DELETE FROM export_changes WHERE table_name = 'events' AND row_seq = old.seq; END;
CREATE TRIGGER events_rewound AFTER DELETE ON events WHEN NOT EXISTS (SELECT 1 FROM events WHERE seq > old.seq)
	BEGIN INSERT INTO export_rewinds (table_name, row_seq) SELECT 'events', coalesce(max(seq), 0) FROM events; END;

-- A rewind makes every earlier one that went less far redundant.
CREATE TRIGGER export_rewinds_added AFTER INSERT ON export_rewinds
	BEGIN DELETE FROM export_rewinds WHERE table_name = new.table_name AND row_seq >= new.row_seq AND seq < new.seq; END;
