-- The first two describe the run of failures that consecutive_failures counts.
ALTER TABLE webhooks ADD COLUMN failing_since INTEGER;
ALTER TABLE webhooks ADD COLUMN last_failure_at INTEGER;
ALTER TABLE webhooks ADD COLUMN recovered_at INTEGER; -- the last success that followed a failure

-- Deleting an app deletes many webhooks at once, so each takes only a little of its log along.
DROP TRIGGER webhooks_take_deliveries;
CREATE TRIGGER webhooks_take_deliveries AFTER DELETE ON webhooks BEGIN
	DELETE FROM webhook_deliveries WHERE seq IN (SELECT seq FROM webhook_deliveries WHERE webhook_id = old.id ORDER BY seq LIMIT 50);
	INSERT INTO backlog (user_id, kind, key, state, created_at, due_at)
		SELECT old.user_id, 'webhook-log', old.id, json_quote(old.id), updated_at, updated_at
		FROM webhook_deliveries WHERE webhook_id = old.id ORDER BY seq DESC LIMIT 1;
END;
