package links

import "tapline/storage"

// AppProgress is what has happened at least once in an app.
type AppProgress struct {
	KeyUsed   bool `db:"key_used"` // any SDK key of the account
	Tapped    bool `db:"tapped"`
	Installed bool `db:"installed"`
	Credited  bool `db:"credited"`
	Event     bool `db:"event"`
	Webhook   bool `db:"webhook"` // one that is on now, for this app or for all
}

// ProgressOfApp looks through the app's history. What names no app is the default app's.
func ProgressOfApp(q storage.Querier, app App) (AppProgress, error) {
	return storage.One[AppProgress](q, `WITH own (unnamed) AS (SELECT ?2 = id FROM apps WHERE user_id = ?1 ORDER BY seq LIMIT 1),
			installs AS NOT MATERIALIZED (SELECT id, matched FROM app_installs, own WHERE user_id = ?1 AND coalesce(app_id = ?2, unnamed))
		SELECT EXISTS (SELECT 1 FROM api_keys WHERE user_id = ?1 AND kind = 'sdk' AND used_at IS NOT NULL) AS key_used,
			EXISTS (SELECT 1 FROM links, own WHERE user_id = ?1 AND click_count > 0
				AND coalesce((SELECT id FROM apps WHERE id = app_id) = ?2, unnamed)) AS tapped,
			EXISTS (SELECT 1 FROM installs) AS installed,
			EXISTS (SELECT 1 FROM installs WHERE matched) AS credited,
			EXISTS (SELECT 1 FROM installs CROSS JOIN events ON user_id = ?1 AND install_id = installs.id) AS event,
			EXISTS (SELECT 1 FROM webhooks WHERE user_id = ?1 AND active AND coalesce(app_id, ?2) = ?2) AS webhook`,
		app.AccountID, app.ID)
}
