-- The key to Meta's install referrers, encrypted.
ALTER TABLE apps ADD COLUMN sealed_meta_key BLOB;

-- Stored installs get their campaign and their country in the background.
INSERT INTO backlog (user_id, kind, key, state, created_at, due_at)
	SELECT id, 'installs.campaigns', '', '{}', newest, 0
	FROM (SELECT id, (SELECT max(created_at) FROM app_installs WHERE user_id = users.id) AS newest FROM users)
	WHERE newest IS NOT NULL ORDER BY id;
