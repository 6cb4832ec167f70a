package revenue

import (
	"context"
	"crypto/sha256"
	"regexp"

	"tapline/node/api"
	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/node/secret"
	"tapline/storage"
	"tapline/storage/apps"
	"tapline/storage/stores"
)

const (
	applePath = "store/apple/"
	playPath  = "store/play/"

	shownNotifications = 20
)

var serviceAccountShape = regexp.MustCompile(`^[\w.+-]+@[\w-]+(\.[\w-]+)+$`)

// Action is a change to an app's notification URLs.
type Action string

// Enable takes Settings, and keeps the URLs of an app that has them.
const (
	Enable  Action = "enabled"
	Rotate  Action = "rotated"
	Disable Action = "disabled"
)

// Settings is what can be chosen for an app's notifications.
type Settings struct {
	ServiceAccount storage.Text `json:"play_service_account"`
}

// Notifications is an app's URLs, and what last came to them. The URLs are also
// null if they were stored under another secret; they then still work.
type Notifications struct {
	Enabled  bool         `json:"enabled"`
	AppleURL storage.Text `json:"apple_url"`
	PlayURL  storage.Text `json:"play_url"`
	Settings
	Latest []stores.Entry `json:"notifications"`
}

// Notifications describes one of an account's apps.
func (s *Service) Notifications(q storage.Querier, accountID int64, appID string) (shown Notifications, err error) {
	if _, err := apps.ByID(q, accountID, appID); err != nil {
		return shown, refusal.IfMissing(err, "App not found")
	}
	if shown.Latest, err = stores.Latest(q, appID, shownNotifications); err != nil {
		return shown, err
	}
	endpoint, err := stores.EndpointOf(q, appID)
	if endpoint == nil {
		return shown, err
	}
	shown.Enabled, shown.ServiceAccount = true, endpoint.ServiceAccount
	if token, unreadable := s.core.Box.Open(endpoint.Sealed); unreadable == nil {
		shown.AppleURL, shown.PlayURL = storage.Text(s.url(applePath, token)), storage.Text(s.url(playPath, token))
	}
	return shown, nil
}

func (s *Service) url(path, token string) string {
	return s.core.Hosts.Base.String() + api.Prefix + path + token
}

func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

type endpointChange struct {
	manage.Change
	Action Action
	Fresh  stores.Token // for the primary to use if it needs one
}

// Change acts on the app whose id is the change's key.
func (s *Service) Change(ctx context.Context, action Action, change manage.Change) error {
	token := secret.RandomHex(24)
	_, err := s.changeEndpoint(ctx, endpointChange{change, action, stores.Token{Hash: hashToken(token), Sealed: s.core.Box.Seal(token)}})
	return err
}

func changeEndpoint(tx *storage.Tx, change endpointChange) (done struct{}, err error) {
	app, err := apps.ByID(tx, change.Actor.AccountID, change.Key)
	if err != nil {
		return done, refusal.IfMissing(err, "App not found")
	}
	endpoint, err := stores.EndpointOf(tx, app.ID)
	action := change.Action
	var before, after any
	switch {
	case err != nil || action == Disable && endpoint == nil:
		return done, err
	case action == Disable:
		endpoint = nil
	case action == Rotate && endpoint == nil:
		return done, refusal.Conflict("Store notifications are off for this app")
	case action == Rotate:
		endpoint.Token = change.Fresh
	default:
		if endpoint == nil {
			endpoint = &stores.Endpoint{AppID: app.ID, AccountID: app.AccountID, Token: change.Fresh}
		} else {
			action, before = "updated", Settings{endpoint.ServiceAccount}
		}
		var check fields.Check
		chosen := fields.Patch(&check, Settings{endpoint.ServiceAccount}, Settings{}, change.Fields)
		check.Pattern("play_service_account", &chosen.ServiceAccount, serviceAccountShape, "the email address of a Google service account")
		if err := check.Err(); err != nil {
			return done, err
		}
		endpoint.ServiceAccount, after = chosen.ServiceAccount, chosen
	}
	if err := stores.SetEndpoint(tx, app.ID, endpoint); err != nil {
		return done, err
	}
	return done, manage.Audit(tx, change.Actor, "store_notifications."+string(action), app.ID, before, after)
}
