package tap

import (
	"strings"

	"tapline/node/fields"
	"tapline/node/ingest"
	"tapline/node/routing"
	"tapline/node/useragent"
	"tapline/node/web"
	"tapline/storage"
	"tapline/storage/clicks"
)

func (s *Surface) record(click *clicks.Tap, r *web.Request, tap *routing.Tap) {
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
