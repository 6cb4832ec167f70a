package revenue

import (
	"context"
	"crypto/sha256"
	"regexp"

	"tapline/node/frame/api"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/revenue"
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

// RequestName is the settings' name in the API's document.
func (Settings) RequestName() string { return "StoreSettingsInput" }

// Notifications is an app's URLs, and what last came to them. The URLs are also
// null if they were stored under another secret; they then still work.
type Notifications struct {
	Enabled  bool         `json:"enabled"`
	AppleURL storage.Text `json:"apple_url"`
	PlayURL  storage.Text `json:"play_url"`
	Settings
	Latest []revenue.Entry `json:"notifications"`
}

// notifications describes one of an account's apps.
func (s *Service) notifications(q storage.Querier, accountID int64, appID string) (shown Notifications, err error) {
	if _, err := links.AppByID(q, accountID, appID); err != nil {
		return shown, refusal.IfMissing(err, "App not found")
	}
	if shown.Latest, err = revenue.LatestNotifications(q, appID, shownNotifications); err != nil {
		return shown, err
	}
	endpoint, err := revenue.EndpointOf(q, appID)
	if endpoint == nil {
		return shown, err
	}
	shown.Enabled, shown.ServiceAccount = true, endpoint.ServiceAccount
	if token, unreadable := s.box.Open(endpoint.Sealed); unreadable == nil {
		shown.AppleURL, shown.PlayURL = storage.Text(s.url(applePath, token)), storage.Text(s.url(playPath, token))
	}
	return shown, nil
}

func (s *Service) url(path, token string) string {
	return s.hosts.Base.String() + api.Prefix + path + token
}

func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func (s *Service) newToken() revenue.Token {
	token := secret.RandomHex(24)
	return revenue.Token{Hash: hashToken(token), Sealed: s.box.Seal(token)}
}

type endpointChange struct {
	change.Change
	Action Action
	Fresh  revenue.Token // for the primary to use if it needs one
}

// change acts on the app whose id is the change's key.
func (s *Service) change(ctx context.Context, action Action, asked change.Change) error {
	_, err := s.changeEndpoint(ctx, endpointChange{asked, action, s.newToken()})
	return err
}

func changeEndpoint(tx *storage.Tx, asked endpointChange) (done struct{}, err error) {
	app, err := links.AppByID(tx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return done, refusal.IfMissing(err, "App not found")
	}
	endpoint, err := revenue.EndpointOf(tx, app.ID)
	action := asked.Action
	var before, after any
	switch {
	case err != nil || action == Disable && endpoint == nil:
		return done, err
	case action == Disable:
		endpoint = nil
	case action == Rotate && endpoint == nil:
		return done, refusal.Conflict("Store notifications are off for this app")
	case action == Rotate:
		endpoint.Token = asked.Fresh
	default:
		if endpoint == nil {
			endpoint = &revenue.Endpoint{AppID: app.ID, AccountID: app.AccountID, Token: asked.Fresh}
		} else {
			action, before = "updated", Settings{endpoint.ServiceAccount}
		}
		if err := asked.Expected.Check(Settings{endpoint.ServiceAccount}); err != nil {
			return done, err
		}
		var check fields.Check
		chosen := fields.Patch(&check, Settings{endpoint.ServiceAccount}, Settings{}, asked.Fields)
		check.Pattern("play_service_account", &chosen.ServiceAccount, serviceAccountShape,
			"the email address of a Google service account")
		if err := check.Err(); err != nil {
			return done, err
		}
		if before == chosen {
			return done, nil
		}
		endpoint.ServiceAccount, after = chosen.ServiceAccount, chosen
	}
	if err := revenue.SetEndpoint(tx, app.ID, endpoint); err != nil {
		return done, err
	}
	return done, change.Audit(tx, asked.Actor, "store_notifications."+string(action), app.ID, before, after)
}
