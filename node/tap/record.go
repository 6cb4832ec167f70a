package tap

import (
	"strings"

	"tapline/node/fields"
	"tapline/node/inflight"
	"tapline/node/ingest"
	"tapline/node/ratelimit"
	"tapline/node/routing"
	"tapline/node/useragent"
	"tapline/node/web"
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
		!ratelimit.Spend(tap.Now.UTC(), s.longTaps.Charge(inflight.Network(s.Visitors.Sender(r.Request)), excess)) {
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
	if ingest.Taps.Append(s.Outbox, click) != nil {
		s.DroppedTaps.Add(1)
	}
}

// foreignOrigin keeps android-app://<package> too, which is how Chrome names an app.
func (s *Surface) foreignOrigin(referrer string) storage.Text {
	origin := clicks.BareReferrer(storage.Text(referrer))
	_, host, ok := strings.Cut(string(origin), "://")
	if !ok || fields.WebHost("https://"+host) == "" || s.Hosts.IsOwn(host) {
		return ""
	}
	return origin
}
