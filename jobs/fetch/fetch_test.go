package fetch_test

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"tapline/jobs/fetch"
)

func TestACallEndsWithinItsLimits(t *testing.T) {
	const size, timedOut = 1000, "timed out"
	for _, c := range []struct {
		name, wantError string
		timeout         time.Duration
		serve           http.HandlerFunc
	}{
		{"the largest body", "", time.Minute, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, size)) }},
		{"one byte more", "exceeds 1000 bytes", time.Minute, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, size+1)) }},
		{"a body that unpacks to more", "exceeds 1000 bytes", time.Minute, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			defer packer.Close()
			_, _ = packer.Write(make([]byte, 100*size))
		}},
		{"large headers", "headers exceeded", time.Minute, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Padding", strings.Repeat("a", 100<<10))
		}},
		{"silence", timedOut, 20 * time.Millisecond, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
		{"half a body", timedOut, 50 * time.Millisecond, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, "half")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}},
	} {
		server := httptest.NewServer(c.serve)
		body, err := fetch.Limits{Timeout: c.timeout, MaxBytes: size}.Get(t.Context(), server.URL)
		if os.IsTimeout(err) {
			err = errors.New(timedOut)
		}
		if c.wantError == "" && len(body) != size || c.wantError != "" && (err == nil || !strings.Contains(err.Error(), c.wantError)) {
			t.Errorf("%s: got %d bytes and %v", c.name, len(body), err)
		}
		server.Close()
	}
}
