-- Each install or tap that a customer's own events came by. It is a copy, so that it outlasts both.
CREATE TABLE customer_touches (
	seq              INTEGER PRIMARY KEY,
	user_id          INTEGER NOT NULL,
	created_at       INTEGER NOT NULL,
	customer_id      TEXT NOT NULL,
	install_id       TEXT,             -- NULL for a tap that led to a website
	event_seq        INTEGER NOT NULL, -- the event that showed it
	touched_at       INTEGER NOT NULL, -- the tap's time, or else the install's
	earned           INTEGER NOT NULL, -- a link or an ad campaign has its credit
	first_install    INTEGER NOT NULL,
	matched_slug     TEXT,
	-- The columns from here on are those of event_origins.
	began_at         INTEGER NOT NULL, -- the install's time, or else the tap's, to the quarter of an hour
	matched          INTEGER NOT NULL,
	matched_link_seq INTEGER,
	matched_click_id TEXT,
	ad_campaign_seq  INTEGER,
	match_source     TEXT,
	os               TEXT,
	app_version      TEXT,
	country          TEXT
) STRICT;
CREATE INDEX customer_touches_by_time ON customer_touches (user_id, created_at);
CREATE INDEX customer_touches_by_install ON customer_touches (user_id, install_id, customer_id, matched_click_id);
CREATE INDEX customer_touches_by_customer ON customer_touches (user_id, customer_id, earned, first_install, touched_at);

-- When a link is deleted permanently, the customer's next touch takes its place.
CREATE TRIGGER customer_touches_purged AFTER DELETE ON customer_touches
WHEN EXISTS (SELECT 1 FROM link_purges WHERE link_seq = old.matched_link_seq)
	AND EXISTS (SELECT 1 FROM customer_touches WHERE user_id = old.user_id AND customer_id = old.customer_id)
BEGIN
	INSERT OR REPLACE INTO backlog (user_id, kind, key, state, created_at, due_at)
		VALUES (old.user_id, 'activity.customer', old.customer_id, json_object('CustomerID', old.customer_id), old.created_at, 0);
END;

-- Where a lead or a conversion counts in a report that does not go by the event's own install or tap.
CREATE TABLE event_origins (
	seq              INTEGER PRIMARY KEY,
	user_id          INTEGER NOT NULL,
	event_seq        INTEGER NOT NULL,
	erased           INTEGER NOT NULL, -- event_seq is that of a row of erased_events
	role             TEXT NOT NULL,    -- first: its first touch; cohort: the install whose value it adds to
	tap              TEXT,             -- once erased, in place of matched_click_id; as in erased_events
	began_at         INTEGER NOT NULL,
	matched          INTEGER NOT NULL,
	matched_link_seq INTEGER,
	matched_click_id TEXT,
	ad_campaign_seq  INTEGER,
	match_source     TEXT,
	os               TEXT,
	app_version      TEXT,
	country          TEXT
) STRICT;
CREATE UNIQUE INDEX event_origins_by_event ON event_origins (event_seq, erased, role);
CREATE INDEX event_origins_by_time ON event_origins (user_id, began_at);

CREATE TRIGGER event_origins_event_deleted AFTER DELETE ON events BEGIN
	DELETE FROM event_origins WHERE event_seq = old.seq AND erased = 0;
END;
CREATE TRIGGER event_origins_erased_deleted AFTER DELETE ON erased_events BEGIN
	DELETE FROM event_origins WHERE event_seq = old.seq AND erased = 1;
END;

ALTER TABLE events ADD COLUMN by_customer INTEGER;      -- its credit is its customer's first
ALTER TABLE events ADD COLUMN customer_implied INTEGER; -- its sender named no customer
ALTER TABLE erased_events ADD COLUMN by_customer INTEGER;

INSERT INTO backlog (user_id, kind, key, state, created_at, due_at)
	SELECT id, 'activity.earlier', '', '{}', created_at, 0 FROM users
	WHERE EXISTS (SELECT 1 FROM events WHERE user_id = users.id AND customer_id IS NOT NULL) ORDER BY id;
