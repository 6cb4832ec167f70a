package settings

import (
	"errors"
	"strings"
)

const defaultDBIPURL = "https://download.db-ip.com/free"

// Taps is how taps are answered and located.
type Taps struct {
	GeoDB           string `name:"geo-db" env:"GEO_DB" help:"A city or country .mmdb file. With neither this nor ASN_DB, DB-IP Lite is downloaded."`
	ASNDB           string `name:"asn-db" env:"ASN_DB" help:"An ASN .mmdb file."`
	DBIPURL         string `name:"dbip-url" env:"DBIP_URL" help:"Where DB-IP Lite is downloaded from. Default: https://download.db-ip.com/free, unless OFFLINE."`
	RateLimitBeacon int    `env:"RATE_LIMIT_BEACON" default:"120" help:"Beacons a minute that a node takes from one address. 0 is no limit."`
	RateLimitWeb    int    `env:"RATE_LIMIT_WEB" default:"120" help:"Requests of the web pixel a minute that a node takes from one address. 0 is no limit."`

	RateLimitPostbacks int `env:"RATE_LIMIT_POSTBACKS" default:"3000" help:"Apple's postbacks a minute that a node takes from one address, for one account. 0 is no limit."`
}

// complete leaves DBIPURL empty unless there is something to download.
func (t *Taps) complete(s *Settings) error {
	if t.DBIPURL = strings.TrimRight(t.DBIPURL, "/"); t.GeoDB != "" || t.ASNDB != "" {
		t.DBIPURL = ""
	} else if t.DBIPURL == "" && !s.Node.Offline {
		t.DBIPURL = defaultDBIPURL
	}
	return errors.Join(
		checkURL("DBIP_URL", t.DBIPURL),
		demand(min(t.RateLimitBeacon, t.RateLimitWeb) >= 0, "RATE_LIMIT_BEACON and RATE_LIMIT_WEB must not be negative"),
		demand(t.RateLimitPostbacks >= 0, "RATE_LIMIT_POSTBACKS must not be negative"),
	)
}
