package routing

import (
	"cmp"

	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// Link is a link with all the work done that does not depend on the visitor.
// It is never changed, so taps can share it.
type Link struct {
	links.Link
	Account accounts.Account
	App     *links.App // nil in an account with no app
	URL     string     // canonical

	app   links.AppSettings
	name  string // username/slug
	utm   Query
	plain variant
	rules []variant

	carried carried

	appStore, playStore, appFallback, expired *destination
	brandStores                               map[useragent.Brand]*destination
	namedHosts                                []string

	tapToStore, interstitial, readsPasteboard, appendsClickID, forwardsQuery bool
}

// Prepare takes a link that has been filled from its template.
func Prepare(account accounts.Account, link links.Link, app *links.App, canonicalURL string) *Link {
	l := &Link{
		Link: link, Account: account, App: app, URL: canonicalURL,
		name: account.Username + "/" + link.Slug, utm: utmQuery(link.UTM),
	}
	if app != nil {
		l.app = app.AppSettings
	}
	l.tapToStore = switchOr(link.IOSTapToStore, l.app.IOSTapToStore)
	l.interstitial = switchOr(link.MobileInterstitial, l.app.MobileInterstitial)
	l.readsPasteboard = switchOr(l.app.ReadClipboard, l.app.IOSTapToStore || l.app.MobileInterstitial)
	l.appendsClickID, l.forwardsQuery = switchOr(link.AppendClickID, false), link.ForwardsQuery()

	l.appStore = l.named(l.app.IOSStoreURL, "the App Store")
	l.playStore = l.named(l.app.AndroidStoreURL, "Google Play")
	l.appFallback = l.named(l.app.FallbackURL, "the app's Website")
	l.expired = l.named(link.ExpiredURL, "the Expired URL")
	for brand, url := range map[useragent.Brand]storage.Text{
		useragent.Huawei: l.app.HuaweiStoreURL, useragent.Samsung: l.app.SamsungStoreURL,
		useragent.Xiaomi: l.app.XiaomiStoreURL, useragent.Vivo: l.app.VivoStoreURL,
	} {
		l.addBrandStore(brand, url)
	}
	l.plain = variant{
		target:   l.named(link.Target, "the Destination"),
		redirect: l.named(link.RedirectURL, "the Phone URL"),
		fallback: l.named(link.FallbackURL, "the Computer URL"),
		showsQR:  switchOr(link.DesktopQR, false),
	}
	l.prepareRules()
	return l
}

func (l *Link) addBrandStore(brand useragent.Brand, url storage.Text) {
	store := l.named(url, "the "+string(brand)+" store")
	if store == nil {
		return
	}
	if l.brandStores == nil {
		l.brandStores = map[useragent.Brand]*destination{}
	}
	store.makeStore(androidStore) // vivo's has no fixed host to tell it by
	l.brandStores[brand] = store
}

// named prepares a URL that the owner saved, whose host a tap may then ask for.
// It skips the link's own URL, which could be saved before loops were refused.
func (l *Link) named(url storage.Text, source string) *destination {
	d := newDestination(string(url), source)
	if d == nil || l.slugAt(d) == l.Slug {
		return nil
	}
	l.namedHosts = append(l.namedHosts, d.host)
	return d
}

func switchOr(own *bool, inherited bool) bool { return *cmp.Or(own, &inherited) }

// Card is what a chat app or a search engine shows of a link. What is not set is "".
type Card struct {
	AppName, Title, Description, Image string
	Site                               string // the web page that it stands for
}

// AppCard is the app's own.
func (l *Link) AppCard() Card {
	return Card{l.app.Name, string(l.app.OGTitle), string(l.app.OGDescription), string(l.app.OGImageURL), l.appFallback.String()}
}

// Card takes each field from the link, or else from its app.
func (l *Link) Card() Card {
	app := l.AppCard()
	return Card{
		app.AppName, cmp.Or(string(l.OGTitle), app.Title), cmp.Or(string(l.OGDescription), app.Description),
		cmp.Or(string(l.OGImageURL), app.Image), cmp.Or(onTheWeb(l.Website()), app.Site),
	}
}

// Website is the link's target with nothing added, or "".
func (l *Link) Website() string { return l.plain.target.String() }

// Stores returns the App Store and Google Play URLs with no tags, or "".
func (l *Link) Stores() (ios, android string) { return l.appStore.String(), l.playStore.String() }
