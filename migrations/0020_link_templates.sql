-- A template fills the empty fields of the links that name it, at each tap.
CREATE TABLE link_templates (
	seq                    INTEGER PRIMARY KEY,
	id                     TEXT NOT NULL UNIQUE,
	user_id                INTEGER NOT NULL,
	name                   TEXT NOT NULL,
	target                 TEXT,
	redirect_url           TEXT,
	fallback_url           TEXT,
	ios_deep_link_path     TEXT,
	android_deep_link_path TEXT,
	og_title               TEXT,
	og_description         TEXT,
	og_image_url           TEXT,
	label                  TEXT,
	campaign               TEXT,
	adgroup                TEXT,
	creative               TEXT,
	utm_source             TEXT,
	utm_medium             TEXT,
	utm_campaign           TEXT,
	utm_term               TEXT,
	utm_content            TEXT,
	ios_tap_to_store       INTEGER,
	mobile_interstitial    INTEGER,
	append_click_id        INTEGER,
	forward_query          INTEGER,
	created_at             INTEGER NOT NULL,
	updated_at             INTEGER
) STRICT;
CREATE INDEX link_templates_by_account ON link_templates (user_id);

CREATE TRIGGER link_templates_updated AFTER UPDATE ON link_templates BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER link_templates_deleted AFTER DELETE ON link_templates BEGIN UPDATE cache_generation SET generation = generation + 1; END;
