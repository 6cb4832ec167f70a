package visitor

import (
	"sync"
	"time"

	"tapline/storage"
)

const (
	// How long a proxy is reported after its last visit.
	watchPeriod = 24 * time.Hour
	// How many visits of one kind can be outweighed by later ones of the other.
	watchDepth = 100
)

// watch notices a deployment that sees a proxy in place of its visitors. A
// stranger can send a forwarding header and an operator can call from the
// machine, so those count only while they outnumber the other visits.
type watch struct {
	mu            sync.Mutex
	lead          int // of proxied visits over the others
	last, certain sighting
}

type sighting struct {
	Client
	at storage.Time
}

func (w *watch) note(client Client, now storage.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if client.Standing == Own {
		w.lead = max(w.lead-1, -watchDepth)
		return
	}
	w.lead, w.last = min(w.lead+1, watchDepth), sighting{client, now}
	if client.announced && isLocal(client.Address) {
		w.certain = w.last
	}
}

func (w *watch) proxy(now storage.Time) (_ Client, seen bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.certain.announced && now.Sub(w.certain.at) < watchPeriod {
		return w.certain.Client, true
	}
	return w.last.Client, w.lead > 0 && now.Sub(w.last.at) < watchPeriod
}

// Problem tells the operator of a proxy that hides this node's visitors, or is "".
func (v *Resolver) Problem(now storage.Time) string {
	const effect = ", so installs are not matched by fingerprint, and visitors' addresses and countries are unknown: "
	proxy, seen := v.watch.proxy(now)
	switch {
	case !seen:
		return ""
	case !isLocal(proxy.Address): // it could be a person's, and must not be trusted on its own word
		return "visitors come through a proxy or CDN that Tapline cannot see past" + effect +
			"list its addresses in TRUSTED_PROXIES, and have it send X-Forwarded-For or the header in CLIENT_IP_HEADER"
	case proxy.announced && !v.trusts(proxy.Address):
		return "visitors come through a proxy that is not trusted" + effect + "add " + proxy.Address.String() + " to TRUSTED_PROXIES"
	}
	return "visitors come through a proxy that does not name them" + effect +
		"list " + proxy.Address.String() + " in TRUSTED_PROXIES, and have it send X-Forwarded-For or the header in CLIENT_IP_HEADER"
}
