// Package fakefiles stands in for an outside service that serves files.
package fakefiles

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// Server is an outside service that serves some files, and 404 for others.
type Server struct {
	URL string

	mu        sync.Mutex
	content   map[string]string
	downloads int
}

// Start returns a server with no file.
func Start(t *testing.T) *Server {
	f := &Server{content: map[string]string{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.downloads++; f.content[r.URL.Path[1:]] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, f.content[r.URL.Path[1:]])
	}))
	t.Cleanup(server.Close)
	f.URL = server.URL
	return f
}

// Put sets a file's content. An empty one is not found.
func (f *Server) Put(name, content string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.content[name] = content
}

// Count is the number of requests so far.
func (f *Server) Count() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.downloads
}
