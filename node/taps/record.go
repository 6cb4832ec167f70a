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
	if tap.Query.Has("_ipad") { // the touch check is this request's referrer
		click.Referrer = s.foreignOrigin(tap.Query.Get("_ref"))
	} else {
		click.Referrer = s.foreignOrigin(r.Referer())
	}
	if tap.Agent.Class == useragent.Desktop && s.scanners.note(click) {
		click.BotScore = new(int64(scannerScore))
	}
	if ingest.Taps.Append(s.outbox, click) != nil {
		s.dropped.Add(1)
	}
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
