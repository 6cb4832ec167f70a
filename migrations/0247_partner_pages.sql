-- Read-only pages of one tag's figures. Whoever has a page's token can open it, so only its hash is stored.
CREATE TABLE partner_pages (
	seq          INTEGER PRIMARY KEY,
	id           TEXT NOT NULL,
	user_id      INTEGER NOT NULL,
	token_hash   BLOB NOT NULL,
	name         TEXT NOT NULL,
	tag          TEXT NOT NULL,
	show_revenue INTEGER NOT NULL,
	created_at   INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX partner_pages_by_token ON partner_pages (token_hash);
CREATE UNIQUE INDEX partner_pages_by_id ON partner_pages (user_id, id);
