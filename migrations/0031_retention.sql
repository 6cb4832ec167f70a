-- One row: how many rows the sweep has deleted in a UTC day.
CREATE TABLE retention_budget (
	id    INTEGER PRIMARY KEY,
	day   INTEGER NOT NULL, -- its midnight
	spent INTEGER NOT NULL
) STRICT;

-- Permanently deleted links whose history has yet to follow.
CREATE TABLE link_purges (
	link_seq INTEGER PRIMARY KEY,
	user_id  INTEGER NOT NULL
) STRICT;

-- The sweep walks each table by account and age.
CREATE INDEX customers_by_update ON customers (user_id, updated_at);
CREATE INDEX ad_identifiers_by_time ON ad_identifiers (user_id, created_at);
