package links

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/storage"
	"tapline/storage/links"
)

const configCacheSeconds = 3600

// SDKConfig is what an SDK learns at its start. The app's fields are null in
// an account with no app.
type SDKConfig struct {
	AppID             storage.Text `json:"app_id"`
	FacebookAppID     storage.Text `json:"fb_app_id"`
	IOSScheme         storage.Text `json:"ios_app_scheme"`
	AndroidScheme     storage.Text `json:"android_app_scheme"`
	IOSBundleID       storage.Text `json:"ios_bundle_id"`
	AndroidPackage    storage.Text `json:"android_package"`
	OEMStoreReferrers bool         `json:"oem_store_referrers"`
	IOSTapToStore     bool         `json:"ios_tap_to_store"`
	Probabilistic     bool         `json:"probabilistic_match"`
	ReadClipboard     *bool        `json:"read_clipboard_on_install"`
	LinkHosts         []string     `json:"link_hosts"`
	Username          string       `json:"username"`
	Environment       string       `json:"environment"`
	CacheSeconds      int          `json:"cache_seconds"`
}

func (s *Service) sdkConfigRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "sdk-config", Access: api.SDK, Summary: "Read an app's settings for the SDK",
		Query: []api.Parameter{{
			Name: "package", Description: "A bundle id or package name. Without a match, the oldest app answers.",
		}},
		Response: SDKConfig{}, Handle: s.sdkConfig,
	}}
}

func (s *Service) sdkConfig(call *api.Call) (any, error) {
	q := s.replica.DB.Reader(call.Context())
	app, err := links.AppByPackageOrOldest(q, call.Account.ID, call.URL.Query().Get("package"))
	if err != nil {
		return nil, err
	} else if app == nil {
		app = &links.App{AccountID: call.Account.ID, AppSettings: links.AppDefaults()}
	}
	readClipboard, err := clipboardChoice(q, app)
	return SDKConfig{
		AppID: storage.Text(app.ID), FacebookAppID: app.FacebookAppID,
		IOSScheme: app.IOSScheme, AndroidScheme: app.AndroidScheme,
		IOSBundleID: app.IOSBundleID, AndroidPackage: app.AndroidPackage,
		OEMStoreReferrers: app.OEMStoreReferrers, IOSTapToStore: app.IOSTapToStore,
		Probabilistic: app.ProbabilisticMatch, ReadClipboard: readClipboard,
		LinkHosts: s.hosts.LinkHosts(call.Account),
		Username:  call.Account.Username, Environment: call.Account.Environment(), CacheSeconds: configCacheSeconds,
	}, err
}

// clipboardChoice spares iOS users the paste prompt unless some page could have
// copied a link. Null tells the SDK to read on iOS only.
func clipboardChoice(q storage.Querier, app *links.App) (*bool, error) {
	if app.ReadClipboard != nil || app.IOSTapToStore || app.MobileInterstitial {
		return app.ReadClipboard, nil
	}
	if copies, err := links.AnyShowsPage(q, app.AccountID, app.ID); err != nil || copies {
		return nil, err
	}
	return new(false), nil
}
