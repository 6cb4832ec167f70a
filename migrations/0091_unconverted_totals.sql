-- The frozen rows of link_daily that a change of currency has yet to convert.
-- In the order of day and link, a row is in the currency of the first of these
-- that it does not come after, or else in its account's.
CREATE TABLE unconverted_totals (
	user_id       INTEGER NOT NULL,
	last_day      INTEGER NOT NULL,
	last_link_seq INTEGER NOT NULL,
	old_currency  TEXT NOT NULL,
	PRIMARY KEY (user_id, last_day, last_link_seq)
) STRICT, WITHOUT ROWID;
