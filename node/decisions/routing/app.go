package routing

import (
	"cmp"
	"slices"
	"strings"

	"tapline/node/decisions/useragent"
	"tapline/storage"
)

func forPlatform(class useragent.Class, ios, android storage.Text) string {
	switch class {
	case useragent.IOS:
		return string(ios)
	case useragent.Android:
		return string(android)
	}
	return ""
}

func (v *variant) rulePath(class useragent.Class) string {
	return forPlatform(class, v.rule.IOSDeepLinkPath, v.rule.AndroidDeepLinkPath)
}

// path is the screen that the app should open, or "".
func (l *Link) path(t *Tap, d *Decision, class useragent.Class) string {
	own := forPlatform(class, l.IOSDeepLinkPath, l.AndroidDeepLinkPath)
	return cmp.Or(l.askedRoute(t), d.variant.rulePath(class), own)
}

var (
	// A route's first segment is the host of an app URL, where a browser refuses these or reads them otherwise.
	hostEscaper = strings.NewReplacer(":", "%3A", "@", "%40", `\`, "%5C", "[", "%5B", "]", "%5D", "^", "%5E", "|", "%7C")
	// A URL has one #, and to some web views #component(…) is an intent in Android's older form.
	fragmentEscaper = strings.NewReplacer("#", "%23", "(", "%28")
)

// route is an app URL after its scheme. An SDK refuses one that does not name the link in its query.
func (l *Link) route(path string, tags Query) string {
	path, fragment, hasFragment := strings.Cut(escape(escapeStrayPercents(cmp.Or(path, l.name))), "#")
	if hasFragment {
		fragment = "#" + fragmentEscaper.Replace(fragment)
	}
	path, query, _ := strings.Cut(path, "?")
	host := authorityOf(path)
	tags = append(slices.Clip(tags), l.nameTag())
	own := ParseQuery(query).without("dtg_click", "dtg_l", carriedTag)
	return hostEscaper.Replace(host) + path[len(host):] + own.With(l.carried.tag+tags.forBothSDKs().String()) + fragment
}

func (l *Link) nameTag() pair { return pair{"dtg_l", l.name, "dtg_l=" + l.name} }

// RouteIn returns the screen that an app URL of this link names, or "".
func (l *Link) RouteIn(appURL string) string {
	scheme, rest, _ := strings.Cut(appURL, "://")
	if strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http") {
		return ""
	}
	rest, fragment, _ := strings.Cut(rest, "#")
	route, query, _ := strings.Cut(rest, "?")
	if strings.EqualFold(route, l.name) {
		return ""
	}
	if own := slices.DeleteFunc(ParseQuery(query), l.isOurs); len(own) > 0 {
		route += "?" + own.String()
	}
	if fragment != "" {
		route += "#" + fragment
	}
	return deepLink(route, nil)
}

func (l *Link) taggedRoute(t *Tap, d *Decision) string {
	return l.route(l.path(t, d, t.Agent.Class), Query{newPair("dtg_click", t.ClickID)})
}

func (l *Link) appURL(t *Tap, d *Decision) string {
	scheme := forPlatform(t.Agent.Class, l.app.IOSScheme, l.app.AndroidScheme)
	if scheme == "" {
		return ""
	}
	return scheme + "://" + l.taggedRoute(t, d)
}

// intentURL keeps the route's fragment, since Android looks for the intent's fields after the last #.
func (l *Link) intentURL(t *Tap, d *Decision) string {
	return "intent://" + strings.ReplaceAll(l.taggedRoute(t, d), ";", "%3B") +
		"#Intent;scheme=" + string(l.app.AndroidScheme) + ";package=" + string(l.app.AndroidPackage) +
		";S.browser_fallback_url=" + escapeValue(onTheWeb(d.Location)) + ";end"
}

// AppButton opens the app from the QR page.
type AppButton struct {
	Platform string // "" where one button serves both
	URL      string
}

// AppButtons returns one button for each of the app's schemes. They carry no
// click id, since the page may be on another device than the app.
func (l *Link) AppButtons(t *Tap, d *Decision) []AppButton {
	ios, android := l.path(t, d, useragent.IOS), l.path(t, d, useragent.Android)
	// With no click to look up, the app's open would get the link's own path.
	tags := Query{}.Add("dec_deeplink", l.askedRoute(t))
	button := func(platform string, scheme storage.Text, path string) AppButton {
		return AppButton{platform, string(scheme) + "://" + l.route(path, tags)}
	}
	switch {
	case l.app.IOSScheme == "" && l.app.AndroidScheme == "":
		return nil
	case l.app.AndroidScheme == "":
		return []AppButton{button("", l.app.IOSScheme, ios)}
	case l.app.IOSScheme == "":
		return []AppButton{button("", l.app.AndroidScheme, android)}
	case strings.EqualFold(string(l.app.IOSScheme), string(l.app.AndroidScheme)):
		return []AppButton{button("", l.app.AndroidScheme, cmp.Or(android, ios))}
	}
	return []AppButton{button("iOS", l.app.IOSScheme, ios), button("Android", l.app.AndroidScheme, android)}
}
