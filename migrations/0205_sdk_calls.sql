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

-- Apps that are set up already keep their ticks. Only the newest rows are read, and any other app ticks at its next
-- call. The demo's history and an import's were no calls.
INSERT INTO sdk_calls (user_id, kind, app_id, sdk_name, sdk_version, platform, route, code, first_at, last_at)
WITH launches AS MATERIALIZED (
	SELECT user_id, app_id, sdk_name, sdk_version, created_at, matched FROM app_installs
	WHERE seq > (SELECT max(seq) - 20000 FROM app_installs)
), reports AS MATERIALIZED (
	SELECT user_id, (SELECT app_id FROM app_installs WHERE id = install_id) AS app_id, sdk_name, sdk_version,
		created_at, type, transaction_type
	FROM events WHERE seq > (SELECT max(seq) - 20000 FROM events) AND source IS NULL AND install_id IS NOT NULL
), calls (kind, account, app, name, version, at) AS (
	SELECT 'install', user_id, app_id, sdk_name, sdk_version, created_at FROM launches
	UNION ALL SELECT 'credited', user_id, app_id, sdk_name, sdk_version, created_at FROM launches WHERE matched
	UNION ALL SELECT iif(type = 'identify', 'identify', 'event'), user_id, app_id, sdk_name, sdk_version, created_at
		FROM reports WHERE type <> 'lead' -- an identify makes one
	UNION ALL SELECT 'purchase', user_id, app_id, sdk_name, sdk_version, created_at
		FROM reports WHERE transaction_type = 'purchase'
	UNION ALL SELECT 'open', user_id, (SELECT app_id FROM links WHERE links.seq = link_seq), NULL, NULL, created_at
		FROM app_opens WHERE seq > (SELECT max(seq) - 20000 FROM app_opens)
)
SELECT account, kind, coalesce(app, ''), coalesce(name, ''), coalesce(version, ''), '', '', '', min(at), max(at)
FROM calls
WHERE (SELECT username FROM users WHERE id = account) <> 'demo'
	AND at > (SELECT coalesce(max(last_time), 0) FROM import_progress WHERE user_id = account)
GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5;
