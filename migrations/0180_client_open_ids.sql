ALTER TABLE app_opens ADD COLUMN client_open_id TEXT;
CREATE INDEX app_opens_by_client_id ON app_opens (user_id, client_open_id) WHERE client_open_id IS NOT NULL;
