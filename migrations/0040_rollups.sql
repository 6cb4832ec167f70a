-- A day is the time of its UTC midnight. Revenue is net, in millionths of the
-- account's currency.

-- Reads take the days up to through_day from the rollups, and later ones from
-- raw rows. The days up to frozen_through are never rebuilt.
CREATE TABLE rollup_state (
	user_id            INTEGER PRIMARY KEY,
	through_day        INTEGER NOT NULL,
	clicks_through     INTEGER,          -- how far clicks alone are right, which most changes leave as they are
	frozen_through     INTEGER,
	building_day       INTEGER NOT NULL, -- the day that the job last began
	revision           INTEGER NOT NULL, -- rises when a raw row up to that day changes
	reengagement_hours INTEGER NOT NULL  -- the deployment's window, when the days were built
) STRICT;

-- What no link earned is under link_seq 0 and the slug ''.
CREATE TABLE link_daily (
	user_id          INTEGER NOT NULL,
	link_seq         INTEGER NOT NULL DEFAULT 0,
	day              INTEGER NOT NULL DEFAULT 0,
	platform         TEXT NOT NULL,
	slug             TEXT NOT NULL DEFAULT '',
	clicks           INTEGER NOT NULL DEFAULT 0,
	installs         INTEGER NOT NULL DEFAULT 0,
	matched_installs INTEGER NOT NULL DEFAULT 0,
	reinstalls       INTEGER NOT NULL DEFAULT 0,
	opens            INTEGER NOT NULL DEFAULT 0,
	leads            INTEGER NOT NULL DEFAULT 0,
	revenue          INTEGER NOT NULL DEFAULT 0,
	reopen_events    INTEGER NOT NULL DEFAULT 0,
	reopen_revenue   INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (user_id, link_seq, day, platform)
) STRICT, WITHOUT ROWID;
CREATE INDEX link_daily_by_day ON link_daily (user_id, day);

-- An account's totals by day and one dimension, or with no dimension by quarter
-- of an hour. They only speed up reads, and go when their day is frozen.
CREATE TABLE breakdowns (
	user_id          INTEGER NOT NULL,
	dimension        TEXT NOT NULL DEFAULT '',
	starts_at        INTEGER NOT NULL DEFAULT 0,
	value            TEXT NOT NULL DEFAULT '',
	clicks           INTEGER NOT NULL DEFAULT 0,
	installs         INTEGER NOT NULL DEFAULT 0,
	matched_installs INTEGER NOT NULL DEFAULT 0,
	reinstalls       INTEGER NOT NULL DEFAULT 0,
	opens            INTEGER NOT NULL DEFAULT 0,
	leads            INTEGER NOT NULL DEFAULT 0,
	revenue          INTEGER NOT NULL DEFAULT 0,
	reopen_events    INTEGER NOT NULL DEFAULT 0,
	reopen_revenue   INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (user_id, dimension, starts_at, value)
) STRICT, WITHOUT ROWID;

-- These settings change what every unfrozen day adds up to.
CREATE TRIGGER rollups_currency_changed AFTER UPDATE OF currency ON users WHEN old.currency != new.currency BEGIN
	UPDATE rollup_state SET through_day = coalesce(frozen_through, -86400000), revision = revision + 1 WHERE user_id = new.id;
END;
CREATE TRIGGER rollups_window_changed AFTER UPDATE OF reengagement_window_hours ON apps
	WHEN old.reengagement_window_hours IS NOT new.reengagement_window_hours BEGIN
	UPDATE rollup_state SET through_day = coalesce(frozen_through, -86400000), revision = revision + 1 WHERE user_id = new.user_id;
END;
CREATE TRIGGER rollups_first_app_added AFTER INSERT ON apps
	WHEN new.reengagement_window_hours IS NOT NULL AND new.seq = (SELECT min(seq) FROM apps WHERE user_id = new.user_id) BEGIN
	UPDATE rollup_state SET through_day = coalesce(frozen_through, -86400000), revision = revision + 1 WHERE user_id = new.user_id;
END;
CREATE TRIGGER rollups_app_deleted AFTER DELETE ON apps BEGIN
	UPDATE rollup_state SET through_day = coalesce(frozen_through, -86400000), revision = revision + 1 WHERE user_id = old.user_id;
END;

-- An open or an event with no tap behind it takes its campaign from its link,
-- or from the link's template.
CREATE TRIGGER rollups_link_changed AFTER UPDATE OF campaign, utm_source, utm_medium, utm_campaign, template_id ON links BEGIN
	UPDATE rollup_state SET revision = revision + 1, through_day = min(through_day, coalesce((
		SELECT min(day) - 86400000 FROM link_daily
		WHERE user_id = new.user_id AND link_seq = new.seq AND day > coalesce(frozen_through, -1) AND (opens OR reopen_events)
	), through_day)) WHERE user_id = new.user_id;
END;
CREATE TRIGGER rollups_template_changed AFTER UPDATE OF campaign, utm_source, utm_medium, utm_campaign ON link_templates BEGIN
	UPDATE rollup_state SET revision = revision + 1, through_day = min(through_day, coalesce((
		SELECT min(day) - 86400000 FROM link_daily
		WHERE user_id = new.user_id AND link_seq IN (SELECT seq FROM links WHERE template_id = new.id)
			AND day > coalesce(frozen_through, -1) AND (opens OR reopen_events)
	), through_day)) WHERE user_id = new.user_id;
END;

-- A recent busy hour's clicks by one dimension. A tally is true while the hour
-- still has that many clicks, so storing a click need not touch it.
CREATE TABLE click_hours (
	seq       INTEGER PRIMARY KEY,
	user_id   INTEGER NOT NULL,
	starts_at INTEGER NOT NULL DEFAULT 0,
	dimension TEXT NOT NULL DEFAULT '',
	begun_at  INTEGER NOT NULL DEFAULT 0,
	clicks    INTEGER NOT NULL DEFAULT 0,
	tally     BLOB -- NULL while it is counted, or if it is too large
) STRICT;
CREATE UNIQUE INDEX click_hours_by_time ON click_hours (user_id, starts_at, dimension);

CREATE TRIGGER click_hours_changed AFTER UPDATE OF clicked_at, link_seq, device_type, country, referrer, utm_source, utm_campaign ON clicks BEGIN
	DELETE FROM click_hours WHERE user_id = old.user_id AND starts_at = old.clicked_at / 3600000 * 3600000;
END;
CREATE TRIGGER click_hours_deleted AFTER DELETE ON clicks BEGIN
	DELETE FROM click_hours WHERE user_id = old.user_id AND starts_at = old.clicked_at / 3600000 * 3600000;
END;
