-- The zone whose calendar days an account's reports use, by its IANA name.
ALTER TABLE users ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';
