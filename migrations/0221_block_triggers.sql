-- These triggers note each change that would make a block untrue. SQLite gives a new row the
-- seq of a deleted last one, so a delete can also move its table's mark back.

CREATE TRIGGER blocks_clicks_updated AFTER UPDATE OF
	clicked_at, link_seq, device_type, os, os_major, os_minor, browser, lang, country, referrer,
	utm_source, utm_medium, utm_campaign, utm_term, utm_content, link_params, routing_rule, cta
ON clicks BEGIN
	INSERT INTO row_changed VALUES ('clicks', old.user_id, old.clicked_at, old.seq), ('clicks', new.user_id, new.clicked_at, new.seq);
	INSERT INTO credit_changed VALUES (new.user_id, min(old.clicked_at, new.clicked_at), new.id);
END;
CREATE TRIGGER blocks_clicks_deleted AFTER DELETE ON clicks BEGIN
	INSERT INTO row_changed VALUES ('clicks', old.user_id, old.clicked_at, old.seq);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM clicks)
	WHERE table_name = 'clicks' AND seq > (SELECT coalesce(max(seq), 0) FROM clicks);
END;

CREATE TRIGGER blocks_app_installs_updated AFTER UPDATE ON app_installs BEGIN
	INSERT INTO row_changed VALUES ('app_installs', old.user_id, old.created_at, old.seq), ('app_installs', new.user_id, new.created_at, new.seq);
END;
CREATE TRIGGER blocks_app_installs_deleted AFTER DELETE ON app_installs BEGIN
	INSERT INTO row_changed VALUES ('app_installs', old.user_id, old.created_at, old.seq);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM app_installs)
	WHERE table_name = 'app_installs' AND seq > (SELECT coalesce(max(seq), 0) FROM app_installs);
END;
CREATE TRIGGER blocks_install_credit_updated AFTER UPDATE OF
	created_at, is_reinstall, install_state, matched, matched_click_id, matched_link_seq, match_source,
	ad_campaign_seq, app_id, app_version, country, os
ON app_installs BEGIN
	INSERT INTO credit_changed VALUES (new.user_id, 0, new.id);
END;

CREATE TRIGGER blocks_app_opens_updated AFTER UPDATE ON app_opens BEGIN
	INSERT INTO row_changed VALUES ('app_opens', old.user_id, old.created_at, old.seq), ('app_opens', new.user_id, new.created_at, new.seq);
END;
CREATE TRIGGER blocks_app_opens_deleted AFTER DELETE ON app_opens BEGIN
	INSERT INTO row_changed VALUES ('app_opens', old.user_id, old.created_at, old.seq);
	INSERT INTO activity_changed VALUES (old.user_id, old.device_id, old.created_at);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM app_opens)
	WHERE table_name = 'app_opens' AND seq > (SELECT coalesce(max(seq), 0) FROM app_opens);
END;
CREATE TRIGGER blocks_app_opens_moved AFTER UPDATE OF device_id, created_at ON app_opens BEGIN
	INSERT INTO activity_changed VALUES (old.user_id, old.device_id, old.created_at), (new.user_id, new.device_id, new.created_at);
END;

CREATE TRIGGER blocks_events_updated AFTER UPDATE ON events BEGIN
	INSERT INTO row_changed VALUES ('events', old.user_id, old.created_at, old.seq), ('events', new.user_id, new.created_at, new.seq);
END;
CREATE TRIGGER blocks_events_deleted AFTER DELETE ON events BEGIN
	INSERT INTO row_changed VALUES ('events', old.user_id, old.created_at, old.seq);
	INSERT INTO activity_changed VALUES (old.user_id, old.device_id, old.created_at);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM events)
	WHERE table_name = 'events' AND seq > (SELECT coalesce(max(seq), 0) FROM events);
END;
CREATE TRIGGER blocks_events_moved AFTER UPDATE OF device_id, created_at ON events BEGIN
	INSERT INTO activity_changed VALUES (old.user_id, old.device_id, old.created_at), (new.user_id, new.device_id, new.created_at);
END;

CREATE TRIGGER blocks_erased_installs_updated AFTER UPDATE ON erased_installs BEGIN
	INSERT INTO row_changed VALUES ('erased_installs', old.user_id, old.created_at, old.seq), ('erased_installs', new.user_id, new.created_at, new.seq);
END;
CREATE TRIGGER blocks_erased_installs_deleted AFTER DELETE ON erased_installs BEGIN
	INSERT INTO row_changed VALUES ('erased_installs', old.user_id, old.created_at, old.seq);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM erased_installs)
	WHERE table_name = 'erased_installs' AND seq > (SELECT coalesce(max(seq), 0) FROM erased_installs);
END;

CREATE TRIGGER blocks_erased_opens_updated AFTER UPDATE ON erased_opens BEGIN
	INSERT INTO row_changed VALUES ('erased_opens', old.user_id, old.created_at, old.seq), ('erased_opens', new.user_id, new.created_at, new.seq);
END;
CREATE TRIGGER blocks_erased_opens_deleted AFTER DELETE ON erased_opens BEGIN
	INSERT INTO row_changed VALUES ('erased_opens', old.user_id, old.created_at, old.seq);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM erased_opens)
	WHERE table_name = 'erased_opens' AND seq > (SELECT coalesce(max(seq), 0) FROM erased_opens);
END;

CREATE TRIGGER blocks_erased_events_updated AFTER UPDATE ON erased_events BEGIN
	INSERT INTO row_changed VALUES ('erased_events', old.user_id, old.created_at, old.seq), ('erased_events', new.user_id, new.created_at, new.seq);
END;
CREATE TRIGGER blocks_erased_events_deleted AFTER DELETE ON erased_events BEGIN
	INSERT INTO row_changed VALUES ('erased_events', old.user_id, old.created_at, old.seq);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM erased_events)
	WHERE table_name = 'erased_events' AND seq > (SELECT coalesce(max(seq), 0) FROM erased_events);
END;

CREATE TRIGGER blocks_day_totals_updated AFTER UPDATE ON day_totals BEGIN
	INSERT INTO row_changed VALUES ('day_totals', old.user_id, old.day, old.seq), ('day_totals', new.user_id, new.day, new.seq);
END;
CREATE TRIGGER blocks_day_totals_deleted AFTER DELETE ON day_totals BEGIN
	INSERT INTO row_changed VALUES ('day_totals', old.user_id, old.day, old.seq);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM day_totals)
	WHERE table_name = 'day_totals' AND seq > (SELECT coalesce(max(seq), 0) FROM day_totals);
END;

CREATE TRIGGER blocks_device_days_deleted AFTER DELETE ON device_days BEGIN
	INSERT INTO activity_changed VALUES (old.user_id, old.device_id, old.day);
	UPDATE block_marks SET seq = (SELECT coalesce(max(seq), 0) FROM device_days)
	WHERE table_name = 'device_days' AND seq > (SELECT coalesce(max(seq), 0) FROM device_days);
END;

CREATE VIEW origin_changed (event_seq, erased) AS SELECT NULL, NULL WHERE false;
CREATE TRIGGER origin_changed_noted INSTEAD OF INSERT ON origin_changed BEGIN
	INSERT INTO row_changed SELECT 'events', user_id, created_at, seq FROM events WHERE seq = new.event_seq AND NOT new.erased;
	INSERT INTO row_changed SELECT 'erased_events', user_id, created_at, seq FROM erased_events WHERE seq = new.event_seq AND new.erased;
END;
CREATE TRIGGER blocks_origin_inserted AFTER INSERT ON event_origins BEGIN
	INSERT INTO origin_changed VALUES (new.event_seq, new.erased);
END;
CREATE TRIGGER blocks_origin_updated AFTER UPDATE ON event_origins BEGIN
	INSERT INTO origin_changed VALUES (new.event_seq, new.erased);
END;
CREATE TRIGGER blocks_origin_deleted AFTER DELETE ON event_origins BEGIN
	INSERT INTO origin_changed VALUES (old.event_seq, old.erased);
END;

-- An erasure can take a name out of these three.
CREATE TRIGGER blocks_erased_campaign_updated AFTER UPDATE ON erased_campaigns BEGIN
	INSERT INTO row_changed SELECT 'clicks', user_id, clicked_at, seq FROM clicks WHERE seq = new.click_seq;
	INSERT INTO credit_changed SELECT user_id, clicked_at, id FROM clicks WHERE seq = new.click_seq;
END;
CREATE TRIGGER blocks_swept_credit_updated AFTER UPDATE ON swept_credits BEGIN
	INSERT INTO credit_changed VALUES (new.user_id, 0, new.id);
END;
CREATE TRIGGER blocks_ad_campaign_updated AFTER UPDATE OF
	network, campaign, adgroup, creative, utm_source, utm_medium, utm_campaign, utm_term, utm_content
ON ad_campaigns BEGIN
	INSERT INTO credit_changed VALUES (new.user_id, 0, '*');
END;

-- A link's app decides for how long it earns events.
CREATE TRIGGER blocks_link_moved AFTER UPDATE OF app_id ON links
	WHEN old.app_id IS NOT new.app_id AND EXISTS (SELECT 1 FROM apps WHERE user_id = new.user_id AND reengagement_window_hours IS NOT NULL)
BEGIN
	INSERT INTO credit_changed VALUES (new.user_id, 0, '*');
	UPDATE rollup_state SET through_day = coalesce(frozen_through, -86400000), revision = revision + 1 WHERE user_id = new.user_id;
END;
