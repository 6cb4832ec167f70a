-- Someone who signs in to the dashboard.
CREATE TABLE people (
	seq           INTEGER PRIMARY KEY AUTOINCREMENT,
	email         TEXT NOT NULL UNIQUE,
	password_hash TEXT,
	confirmed     INTEGER NOT NULL, -- the address is known to be theirs
	operator      INTEGER NOT NULL,
	created_at    INTEGER NOT NULL
) STRICT;

-- A person, as an OpenID Connect provider knows them.
CREATE TABLE identities (
	issuer    TEXT NOT NULL,
	subject   TEXT NOT NULL,
	person_id INTEGER NOT NULL,
	PRIMARY KEY (issuer, subject)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX identities_by_person ON identities (person_id, issuer);

-- A test account has no rows here: it shares the team of its live account.
CREATE TABLE memberships (
	seq        INTEGER PRIMARY KEY,
	user_id    INTEGER NOT NULL,
	person_id  INTEGER NOT NULL,
	role       TEXT NOT NULL,    -- viewer, member or owner
	holder     INTEGER NOT NULL, -- the account's own login, who stays its owner
	created_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX memberships_by_account ON memberships (user_id, person_id);
CREATE INDEX memberships_by_person ON memberships (person_id);

CREATE TABLE invites (
	seq        INTEGER PRIMARY KEY,
	id         TEXT NOT NULL,
	user_id    INTEGER NOT NULL,
	email      TEXT NOT NULL,
	role       TEXT NOT NULL,
	token_hash BLOB NOT NULL UNIQUE,
	invited_by INTEGER NOT NULL,
	created_at INTEGER NOT NULL,
	expires_at INTEGER NOT NULL,
	used_at    INTEGER
) STRICT;
CREATE INDEX invites_by_account ON invites (user_id);

CREATE TABLE login_sessions (
	seq         INTEGER PRIMARY KEY,
	id          TEXT NOT NULL,
	person_id   INTEGER NOT NULL,
	secret_hash BLOB NOT NULL UNIQUE,
	generation  INTEGER NOT NULL, -- of the token that is current
	method      TEXT NOT NULL,    -- password, provider or link
	remember    INTEGER NOT NULL,
	browser     TEXT NOT NULL,
	created_at  INTEGER NOT NULL,
	rotated_at  INTEGER NOT NULL,
	expires_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX login_sessions_by_person ON login_sessions (person_id);

-- Single-use tokens. A person has at most one of each kind.
CREATE TABLE login_codes (
	seq        INTEGER PRIMARY KEY,
	kind       TEXT NOT NULL, -- reset or link
	person_id  INTEGER NOT NULL,
	token_hash BLOB NOT NULL UNIQUE,
	expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE contact_messages (
	seq        INTEGER PRIMARY KEY,
	id         TEXT NOT NULL UNIQUE,
	name       TEXT NOT NULL,
	email      TEXT NOT NULL,
	subject    TEXT,
	message    TEXT NOT NULL,
	created_at INTEGER NOT NULL
) STRICT;
