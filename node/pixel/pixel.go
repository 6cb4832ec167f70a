// Package pixel is dectog.js, which reports a website's events: the script, its
// two routes, and the site keys that admit it.
package pixel

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the script
	"fmt"
	"net/http"
	"net/netip"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/manage"
	"tapline/node/ratelimit"
	"tapline/node/web"
	"tapline/storage/sitekeys"
)

// ScriptPath is where the script is served.
const ScriptPath = "/dectog.js"

var (
	//go:embed dectog.js
	script    []byte
	scriptTag = fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(script)) // weak, since it stands for every encoding

	compressedScript = gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(script))
	}))
)

// Service changes site keys, from any node, and takes websites' events.
type Service struct {
	CreateKey, UpdateKey, RevokeKey decide.Command[manage.Change, sitekeys.SiteKey]

	core     *core.Core
	requests *ratelimit.Limiter[netip.Prefix]
}

// New defines the commands.
func New(c *core.Core) *Service {
	return &Service{
		CreateKey: decide.Define(c.Cluster, "site_keys.create", createKey),
		UpdateKey: decide.Define(c.Cluster, "site_keys.update", updateKey),
		RevokeKey: decide.Define(c.Cluster, "site_keys.revoke", revokeKey),

		core: c, requests: ratelimit.New[netip.Prefix](c.Settings.Taps.RateLimitWeb),
	}
}

// Snippet is what a website puts in its pages.
func (s *Service) Snippet(key sitekeys.SiteKey) string {
	return fmt.Sprintf("<script>window.dectog = window.dectog || [];</script>\n<script async src=\"%s%s\"\n  data-site-key=\"%s\"></script>",
		&s.core.Hosts.Base, ScriptPath, key.Key)
}

// ServeScript sends the script.
func ServeScript(w http.ResponseWriter, r *web.Request) error {
	r.Quiet = true
	header := w.Header()
	header.Set("Content-Type", "text/javascript; charset=utf-8")
	header.Set("Cache-Control", "public, max-age=3600")
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Cross-Origin-Resource-Policy", "cross-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Etag", scriptTag)
	compressedScript(w, r.Request)
	return nil
}
