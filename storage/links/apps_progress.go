package links

import (
	"slices"

	"tapline/storage"
	"tapline/storage/sdkcalls"
)

// DemoUsername names the account whose history is made up.
const DemoUsername = "demo"

// AppProgress is what has really happened in an app. Made-up and imported history is no part of it.
type AppProgress struct {
	Tapped  bool            `db:"tapped"`
	Webhook bool            `db:"webhook"` // one that is on now, for this app or for all
	Calls   []sdkcalls.Seen // the most recent first
}

// Latest returns the most recent calls of a kind.
func (p AppProgress) Latest(kind sdkcalls.Kind) (calls sdkcalls.Seen, found bool) {
	i := slices.IndexFunc(p.Calls, func(c sdkcalls.Seen) bool { return c.Kind == kind })
	if i < 0 {
		return calls, false
	}
	return p.Calls[i], true
}

// Called reports whether any call of the app's has worked.
func (p AppProgress) Called() bool {
	return slices.ContainsFunc(p.Calls, func(c sdkcalls.Seen) bool {
		return c.Kind == sdkcalls.Any || c.AppID != "" && !c.Kind.IsProblem()
	})
}

// ProgressOfApp reads no history, so a page can ask every few seconds. What names no app is the default app's,
// but problems and a server's calls are every app's.
func ProgressOfApp(q storage.Querier, app App) (AppProgress, error) {
	oldest, err := AppByIDOrOldest(q, app.AccountID, "")
	if err != nil {
		return AppProgress{}, err
	}
	isDefault := oldest != nil && oldest.ID == app.ID
	// The demo's history ends when its keys were made.
	progress, err := storage.One[AppProgress](q, `SELECT
		EXISTS (SELECT 1 FROM links WHERE user_id = ?1 AND click_count > 0
			AND coalesce((SELECT id FROM apps WHERE id = app_id) = ?2, ?3)
			AND click_count > coalesce((SELECT click_count FROM imported_clicks WHERE link_seq = links.seq), 0)
			AND ((SELECT username FROM users WHERE id = ?1) <> ?4 OR EXISTS (SELECT 1 FROM clicks
				WHERE user_id = ?1 AND link_seq = links.seq
					AND clicked_at > (SELECT min(created_at) FROM api_keys WHERE user_id = ?1)))) AS tapped,
		EXISTS (SELECT 1 FROM webhooks WHERE user_id = ?1 AND active AND coalesce(app_id, ?2) = ?2) AS webhook`,
		app.AccountID, app.ID, isDefault, DemoUsername)
	if err != nil {
		return progress, err
	}
	calls, err := sdkcalls.OfApp(q, app.AccountID, app.ID)
	progress.Calls = slices.DeleteFunc(calls, func(c sdkcalls.Seen) bool {
		return c.AppID == "" && !isDefault && c.Kind != sdkcalls.Server && !c.Kind.IsProblem()
	})
	return progress, err
}
