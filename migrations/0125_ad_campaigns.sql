-- The campaigns that brought installs through no link of ours. Installs and events name a row by its seq.
CREATE TABLE ad_campaigns (
	seq          INTEGER PRIMARY KEY,
	user_id      INTEGER NOT NULL,
	used_at      INTEGER NOT NULL, -- when an install last took it, give or take a day
	network      TEXT,
	campaign     TEXT,
	adgroup      TEXT,
	creative     TEXT,
	utm_source   TEXT,
	utm_medium   TEXT,
	utm_campaign TEXT,
	utm_term     TEXT,
	utm_content  TEXT
) STRICT;
CREATE INDEX ad_campaigns_by_time ON ad_campaigns (user_id, used_at);
-- Not unique, because an erasure that takes a name out of one row can make it equal another.
CREATE INDEX ad_campaigns_by_values
	ON ad_campaigns (user_id, network, campaign, adgroup, creative, utm_source, utm_medium, utm_campaign, utm_term, utm_content);

ALTER TABLE app_installs ADD COLUMN ad_campaign_seq INTEGER;
ALTER TABLE app_installs ADD COLUMN country TEXT;
ALTER TABLE events ADD COLUMN ad_campaign_seq INTEGER;

ALTER TABLE erased_installs ADD COLUMN ad_campaign_seq INTEGER;
ALTER TABLE erased_installs ADD COLUMN country TEXT;
ALTER TABLE erased_events ADD COLUMN ad_campaign_seq INTEGER;
ALTER TABLE erased_events ADD COLUMN install_ad_campaign_seq INTEGER;
ALTER TABLE erased_events ADD COLUMN install_country TEXT;
