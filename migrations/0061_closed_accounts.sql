-- Deleted accounts whose history has yet to follow, or could still arrive.
CREATE TABLE closed_accounts (
	account_id INTEGER PRIMARY KEY,
	closed_at  INTEGER NOT NULL
) STRICT;
