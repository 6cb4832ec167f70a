-- What lets the sweep read each row once for the rules that do not go by age.
CREATE TABLE sweep_marks (
	table_name TEXT NOT NULL,
	rule       TEXT NOT NULL,
	row_seq    INTEGER NOT NULL, -- rows are read up to here,
	change_seq INTEGER NOT NULL, -- with export_changes
	rewind_seq INTEGER NOT NULL, -- and export_rewinds up to these
	PRIMARY KEY (table_name, rule)
) STRICT, WITHOUT ROWID;

CREATE TABLE sweep_spans (
	user_id    INTEGER NOT NULL,
	table_name TEXT NOT NULL,
	rule       TEXT NOT NULL,
	link_seq   INTEGER NOT NULL, -- 0 for a rule that does not go by link
	oldest     INTEGER NOT NULL,
	newest     INTEGER NOT NULL,
	PRIMARY KEY (user_id, table_name, rule, link_seq)
) STRICT, WITHOUT ROWID;
