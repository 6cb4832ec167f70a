-- A row names one device, one customer or one tap. NULL is no answer.
CREATE TABLE consents (
	seq         INTEGER PRIMARY KEY,
	user_id     INTEGER NOT NULL,
	device_id   TEXT,
	customer_id TEXT,
	click_id    TEXT,
	ads         INTEGER,
	analytics   INTEGER,
	stated_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX consents_by_age ON consents (user_id, stated_at);
CREATE UNIQUE INDEX consents_by_device ON consents (user_id, device_id) WHERE device_id IS NOT NULL;
CREATE UNIQUE INDEX consents_by_customer ON consents (user_id, customer_id) WHERE customer_id IS NOT NULL;
CREATE UNIQUE INDEX consents_by_click ON consents (user_id, click_id) WHERE click_id IS NOT NULL;
