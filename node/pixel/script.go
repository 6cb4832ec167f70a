package pixel

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the script
	"fmt"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"tapline/node/frame/web"
	"tapline/storage/accounts"
)

// The script is served under two names, and takes those of its object and cookies from the one that loaded it.
const (
	scriptPath     = "/dectog.js"
	adToScriptPath = "/adto.js"
)

var (
	//go:embed dectog.js
	script    []byte
	scriptTag = fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(script)) // weak, since it stands for every encoding

	compressedScript = gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(script))
	}))
)

// snippet is what a website puts in its pages.
func (s *Service) snippet(key accounts.SiteKey) string {
	return fmt.Sprintf("<script>window.dectog = window.dectog || [];</script>\n"+
		"<script async src=\"%s%s\"\n  data-site-key=\"%s\"></script>",
		&s.hosts.Base, scriptPath, key.Key)
}

// serveScript sends the script.
func serveScript(w http.ResponseWriter, r *web.Request) error {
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
