-- Many phones can share one device id, and each of its events asks for the newest credited install.
CREATE INDEX app_installs_credited ON app_installs (user_id, device_id, created_at) WHERE matched AND device_id IS NOT NULL;
