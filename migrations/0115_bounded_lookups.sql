-- Each lets a function on the writer find its few rows without reading the others.
CREATE INDEX links_using_template ON links (template_id) WHERE template_id IS NOT NULL AND deleted_at IS NULL;
CREATE INDEX links_by_expiry ON links (user_id, expires_at) WHERE kind = 'temporary' AND deleted_at IS NULL;
CREATE INDEX api_keys_by_state ON api_keys (user_id, kind, revoked_at);
CREATE INDEX login_codes_by_person ON login_codes (person_id);
CREATE INDEX invites_by_sender ON invites (invited_by);
