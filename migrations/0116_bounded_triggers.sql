-- An app's log can be of any length, so it follows in slices.
DROP TRIGGER stores_app_deleted;
CREATE TRIGGER stores_app_deleted AFTER DELETE ON apps BEGIN
	DELETE FROM app_store_endpoints WHERE app_id = old.id;
	INSERT OR REPLACE INTO backlog (user_id, kind, key, state, created_at, due_at)
		SELECT old.user_id, 'store-log', old.id, json_object('app_id', old.id, 'through', seq), created_at, created_at
		FROM store_notifications WHERE app_id = old.id ORDER BY seq DESC LIMIT 1;
END;

-- Finding the first day that changes reads every day of every link. Past 20 links, all days are rebuilt instead.
DROP TRIGGER rollups_template_changed;
CREATE TRIGGER rollups_template_changed AFTER UPDATE OF campaign, utm_source, utm_medium, utm_campaign ON link_templates
WHEN (old.campaign, old.utm_source, old.utm_medium, old.utm_campaign) IS NOT (new.campaign, new.utm_source, new.utm_medium, new.utm_campaign)
BEGIN
	UPDATE rollup_state SET revision = revision + 1, through_day = min(through_day, CASE
		WHEN (SELECT count(*) FROM (SELECT 1 FROM links WHERE template_id = new.id LIMIT 21)) > 20 THEN coalesce(frozen_through, -86400000)
		ELSE coalesce((
			SELECT min(d.day) - 86400000 FROM links AS l CROSS JOIN link_daily AS d
			WHERE l.template_id = new.id AND d.user_id = new.user_id AND d.link_seq = l.seq
				AND d.day > coalesce(frozen_through, -1) AND (d.opens OR d.reopen_events)
		), through_day) END)
	WHERE user_id = new.user_id;
END;
