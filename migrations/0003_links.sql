CREATE TABLE apps (
	seq                         INTEGER PRIMARY KEY,
	id                          TEXT NOT NULL UNIQUE,
	user_id                     INTEGER NOT NULL,
	name                        TEXT NOT NULL,
	ios_bundle_id               TEXT,
	ios_team_id                 TEXT,
	android_package             TEXT,
	android_sha256_fingerprints TEXT,
	ios_store_url               TEXT,
	android_store_url           TEXT,
	huawei_store_url            TEXT,
	samsung_store_url           TEXT,
	xiaomi_store_url            TEXT,
	vivo_store_url              TEXT,
	fallback_url                TEXT,
	ios_app_scheme              TEXT,
	android_app_scheme          TEXT,
	og_title                    TEXT,
	og_description              TEXT,
	og_image_url                TEXT,
	fb_app_id                   TEXT,
	mmp_pid                     TEXT,
	fraud_block_rules           TEXT,
	mobile_interstitial         INTEGER NOT NULL,
	ios_tap_to_store            INTEGER NOT NULL,
	mmp_handoff                 INTEGER NOT NULL,
	oem_store_referrers         INTEGER NOT NULL,
	probabilistic_match         INTEGER NOT NULL,
	read_clipboard_on_install   INTEGER,
	low_entropy_window_hours    INTEGER,
	deterministic_window_hours  INTEGER,
	reengagement_window_hours   INTEGER,
	created_at                  INTEGER NOT NULL,
	updated_at                  INTEGER
) STRICT;
CREATE INDEX apps_by_account ON apps (user_id);

-- Permanent and temporary links share a table because they share their slugs.
-- History names a link by seq, which is never reused; a slug can be.
CREATE TABLE links (
	seq                    INTEGER PRIMARY KEY AUTOINCREMENT,
	id                     TEXT NOT NULL,
	user_id                INTEGER NOT NULL,
	slug                   TEXT NOT NULL,
	kind                   TEXT NOT NULL, -- permanent or temporary
	click_count            INTEGER NOT NULL DEFAULT 0,
	app_id                 TEXT,
	template_id            TEXT,
	external_id            TEXT,
	referrer_customer_id   TEXT,
	target                 TEXT,
	redirect_url           TEXT,
	fallback_url           TEXT,
	expired_url            TEXT,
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
	routing_rules          TEXT,
	metadata               TEXT,
	created_at             INTEGER NOT NULL,
	updated_at             INTEGER,
	expires_at             INTEGER,
	disabled_at            INTEGER,
	disabled_reason        TEXT,
	archived_at            INTEGER,
	deleted_at             INTEGER
) STRICT;
CREATE UNIQUE INDEX links_by_slug ON links (user_id, slug);
CREATE UNIQUE INDEX links_by_external_id ON links (user_id, external_id) WHERE external_id IS NOT NULL;
CREATE UNIQUE INDEX links_by_referrer ON links (user_id, referrer_customer_id) WHERE referrer_customer_id IS NOT NULL;
CREATE INDEX links_by_template ON links (template_id) WHERE template_id IS NOT NULL;
-- The links that may send an iPhone through a page that copies them.
CREATE INDEX links_with_pages ON links (user_id, app_id) WHERE (ios_tap_to_store OR mobile_interstitial) AND deleted_at IS NULL;
CREATE INDEX links_by_age ON links (user_id, kind, created_at, id);

-- Taps cache a link with its app; counting a click does not outdate that.
CREATE TRIGGER links_updated AFTER UPDATE ON links WHEN old.click_count = new.click_count
	BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER links_deleted AFTER DELETE ON links BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER apps_inserted AFTER INSERT ON apps BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER apps_updated AFTER UPDATE ON apps BEGIN UPDATE cache_generation SET generation = generation + 1; END;
CREATE TRIGGER apps_deleted AFTER DELETE ON apps BEGIN UPDATE cache_generation SET generation = generation + 1; END;
