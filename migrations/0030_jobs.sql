-- One firing of a trigger, or one request to run jobs.
CREATE TABLE job_runs (
	seq          INTEGER PRIMARY KEY AUTOINCREMENT,
	trigger      TEXT NOT NULL,    -- hourly, daily, or the name of one job
	slot         INTEGER NOT NULL, -- when it was scheduled for, or asked for
	requested    INTEGER NOT NULL, -- 0 if the schedule fired it
	only_table   TEXT,
	only_account TEXT,
	status       TEXT NOT NULL,    -- running, succeeded or failed
	node_id      TEXT,             -- NULL until a primary claims it
	term         INTEGER NOT NULL, -- of the claim
	claims       INTEGER NOT NULL,
	started_at   INTEGER,
	finished_at  INTEGER,
	jobs         TEXT
) STRICT;
CREATE UNIQUE INDEX job_runs_by_slot ON job_runs (trigger, slot) WHERE NOT requested;
CREATE INDEX job_runs_open ON job_runs (seq) WHERE status = 'running';

-- The time up to which a trigger's slots are dealt with. It outlasts job_runs.
CREATE TABLE job_triggers (
	trigger       TEXT PRIMARY KEY,
	fired_through INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- How each job last ended, for the metrics of every node.
CREATE TABLE job_outcomes (
	name         TEXT PRIMARY KEY,
	failed       INTEGER NOT NULL,
	duration_ms  INTEGER NOT NULL,
	counts       TEXT,
	finished_at  INTEGER NOT NULL,
	succeeded_at INTEGER
) STRICT, WITHOUT ROWID;
