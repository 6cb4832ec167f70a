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

const maxOrigin = 300 // bytes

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
	scheme, rest, ok := strings.Cut(referrer, "://")
	if !ok || scheme != "https" && scheme != "http" && scheme != "android-app" {
		return ""
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	host := strings.ToLower(rest[strings.LastIndexByte(rest, '@')+1:])
	if len(host) > maxOrigin || fields.WebHost("https://"+host) == "" || s.Hosts.IsOwn(host) {
		return ""
	}
	return storage.Text(scheme + "://" + host)
}
