-- Where a link was made, which is unknown for an older one, and why an install's previous report failed.
ALTER TABLE links ADD COLUMN created_via TEXT;
ALTER TABLE app_installs ADD COLUMN previous_error TEXT;
