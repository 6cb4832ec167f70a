-- Apple's postback copies. They are never joined to installs: a postback names no device.
CREATE TABLE postbacks (
  seq         INTEGER PRIMARY KEY,
  user_id     INTEGER NOT NULL,
  id          TEXT NOT NULL,
  period      INTEGER NOT NULL,
  store_id    INTEGER NOT NULL,
  network     TEXT NOT NULL,
  source      TEXT NOT NULL,
  kind        TEXT NOT NULL,
  interaction TEXT,
  value       TEXT,
  standing    TEXT NOT NULL,
  received_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX postbacks_by_id ON postbacks (user_id, id, period);
-- The report reads only this index. Its last column must stay the same as factsSQL in storage/postbacks.
CREATE INDEX postbacks_by_time ON postbacks (user_id, received_at,
  period || ' ' || store_id || ' ' || network || ' ' || source || ' ' || kind || ' ' ||
  ifnull(interaction, '') || ' ' || ifnull(value, '') || ' ' || standing);

CREATE TABLE postback_holders (
  seq      INTEGER PRIMARY KEY,
  user_id  INTEGER NOT NULL,
  store_id INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX postback_holders_by_app ON postback_holders (user_id, store_id);

CREATE TABLE postback_refusals (
  seq        INTEGER PRIMARY KEY,
  user_id    INTEGER NOT NULL,
  quarter_at INTEGER NOT NULL,
  reason     TEXT NOT NULL,
  requests   INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX postback_refusals_by_time ON postback_refusals (user_id, quarter_at, reason);
