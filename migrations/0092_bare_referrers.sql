-- Imports stored a click's lang and referrer as the source sent them, and a
-- whole address can name someone.
INSERT INTO backlog (user_id, kind, key, state, created_at, due_at)
	SELECT user_id, 'rollups.bare', '', '{}', max(last_time), 0 FROM import_progress WHERE stream = 'clicks' GROUP BY user_id ORDER BY user_id;
