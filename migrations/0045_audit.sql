-- Numbered from 1 in each account, so that a missing entry shows as a gap.
CREATE TABLE audit_events (
	user_id     INTEGER NOT NULL,
	seq         INTEGER NOT NULL,
	action      TEXT NOT NULL,
	actor_type  TEXT NOT NULL,
	actor_id    TEXT,
	actor_label TEXT, -- a person's email, or a key's prefix and name
	target      TEXT,
	changes     TEXT, -- {field: [before, after]}
	ip_hash     TEXT,
	user_agent  TEXT,
	request_id  TEXT,
	created_at  INTEGER NOT NULL,
	PRIMARY KEY (user_id, seq)
) STRICT, WITHOUT ROWID;
