-- The node that backs the cluster up. A row of another cluster id names nobody.
CREATE TABLE backup_holder (
	id         INTEGER PRIMARY KEY CHECK (id = 1),
	cluster_id TEXT NOT NULL,
	node_id    TEXT NOT NULL
) STRICT;
