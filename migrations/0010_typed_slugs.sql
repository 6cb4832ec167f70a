-- For a slug that was typed in the wrong case.
CREATE INDEX links_by_typed_slug ON links (user_id, slug COLLATE NOCASE);
