package taps

import (
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/decisions/useragent"
	"tapline/node/frame/web"
	"tapline/node/frame/web/inflight"
	"tapline/node/frame/web/ratelimit"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
)

// A tap needs no key and is never refused, so an address's long ones are cut short in the end.
const (
	plainTapBytes = 512
	longTapShare  = 64 // of RATE_LIMIT_MB
)

func (s *Surface) record(click *clicks.Tap, link *routing.Link, r *web.Request, tap *routing.Tap) {
	if excess := routing.QueryBytes(click) - plainTapBytes; excess > 0 &&
		!ratelimit.Spend(tap.Now.UTC(), s.longTaps.Charge(inflight.Network(s.visitors.Sender(r.Request)), excess)) {
		routing.Shorten(click, &link.Link, plainTapBytes)
	}
	click.Referrer = s.referrerOf(r, tap.Query)
	if tap.Agent.Class == useragent.Desktop && s.scanners.note(click) {
		click.BotScore = new(int64(scannerScore))
	}
	if ingest.Taps.Append(s.outbox, click) != nil {
		s.dropped.Add(1)
	}
}

// referrerOf prefers the page that sent the visitor to the owner's website, if that site's link names one.
func (s *Surface) referrerOf(r *web.Request, query routing.Query) storage.Text {
	if named := query.Get("dec_web_referrer"); named != "" && routing.WebHost(named) != "" {
		return s.foreignOrigin(named)
	} else if query.Has("_ipad") { // the touch check is this request's referrer
		return s.foreignOrigin(query.Get("_ref"))
	}
	return s.foreignOrigin(r.Referer())
}

// foreignOrigin keeps android-app://<package> too, which is how Chrome names an app.
func (s *Surface) foreignOrigin(referrer string) storage.Text {
	origin := clicks.BareReferrer(storage.Text(referrer))
	_, host, ok := strings.Cut(string(origin), "://")
	if !ok || routing.WebHost("https://"+host) == "" || s.hosts.IsOwn(host) {
		return ""
	}
	return origin
}
