-- A site key stands in a web page's source, so it is stored as it is.
CREATE TABLE site_keys (
	seq        INTEGER PRIMARY KEY,
	id         TEXT NOT NULL UNIQUE,
	user_id    INTEGER NOT NULL,
	site_key   TEXT NOT NULL UNIQUE,
	name       TEXT,
	origins    TEXT NOT NULL,
	created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX site_keys_by_account ON site_keys (user_id);

CREATE INDEX events_by_web_click ON events (web_click_id) WHERE web_click_id IS NOT NULL;
