ALTER TABLE app_installs ADD COLUMN asa_attempts INTEGER NOT NULL DEFAULT 0;

-- Only the models that installs have reported, in lower case as they store them.
CREATE TABLE device_models (
	model          TEXT PRIMARY KEY,
	marketing_name TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE device_models_refresh (
	id           INTEGER PRIMARY KEY CHECK (id = 1),
	refreshed_at INTEGER NOT NULL
) STRICT;
