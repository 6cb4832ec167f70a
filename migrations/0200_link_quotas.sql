-- How much of its day's quota an SDK key has spent on links that its app's users share.
CREATE TABLE link_quotas (
  seq     INTEGER PRIMARY KEY,
  user_id INTEGER NOT NULL,
  key_id  TEXT NOT NULL,
  day     INTEGER NOT NULL,
  spent   INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX link_quotas_by_key ON link_quotas (user_id, key_id);
