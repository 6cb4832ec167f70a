-- API calls that were refused as malformed. The body itself is never kept.
CREATE TABLE rejected_requests (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	method      TEXT NOT NULL,
	route       TEXT NOT NULL, -- the pattern, without its parameters' values
	status      INTEGER NOT NULL,
	code        TEXT NOT NULL,
	message     TEXT NOT NULL,
	sdk_name    TEXT,
	sdk_version TEXT,
	body_sha256 TEXT,          -- null for a body that was too large to read
	body_bytes  INTEGER,
	created_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX rejected_requests_by_age ON rejected_requests (user_id, created_at);
