CREATE TABLE alerts (
  seq         INTEGER PRIMARY KEY,
  id          TEXT NOT NULL UNIQUE,
  user_id     INTEGER NOT NULL,
  kind        TEXT NOT NULL,
  subject     TEXT NOT NULL,
  title       TEXT,
  detail      TEXT,
  ending      TEXT,
  raised_at   INTEGER NOT NULL,
  resolved_at INTEGER
) STRICT;
CREATE INDEX alerts_by_time ON alerts (user_id, raised_at);
CREATE UNIQUE INDEX alerts_open ON alerts (user_id, kind, subject) WHERE resolved_at IS NULL;

-- A row is written with the change that it tells of, and deleted once the mail service has taken it.
CREATE TABLE alert_mails (
  seq        INTEGER PRIMARY KEY,
  user_id    INTEGER NOT NULL,
  alert_id   TEXT NOT NULL,
  person_id  INTEGER NOT NULL,
  resolved   INTEGER NOT NULL,
  failures   INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX alert_mails_by_time ON alert_mails (user_id, created_at);

CREATE TABLE alert_settings (
  user_id    INTEGER PRIMARY KEY,
  kinds_off  TEXT NOT NULL,
  person_ids TEXT
) STRICT;

-- The association files that have been seen to work.
CREATE TABLE alert_files (
  seq       INTEGER PRIMARY KEY,
  user_id   INTEGER NOT NULL,
  url       TEXT NOT NULL,
  bad_since INTEGER
) STRICT;
CREATE UNIQUE INDEX alert_files_by_url ON alert_files (user_id, url);
