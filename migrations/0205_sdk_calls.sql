-- Which SDKs have called, and for what. A row stands for every call that is like it.
CREATE TABLE sdk_calls (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	kind        TEXT NOT NULL,
	app_id      TEXT NOT NULL, -- this and the next five are empty where they are not known
	sdk_name    TEXT NOT NULL,
	sdk_version TEXT NOT NULL,
	platform    TEXT NOT NULL,
	route       TEXT NOT NULL, -- without ids or a query
	code        TEXT NOT NULL, -- of a refusal
	first_at    INTEGER NOT NULL,
	last_at     INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX sdk_calls_by_sort ON sdk_calls (user_id, kind, app_id, sdk_name, sdk_version, platform, route, code);
CREATE INDEX sdk_calls_by_age ON sdk_calls (user_id, last_at);
