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

func (f *Server) Put(name, content string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.content[name] = content
}

func (f *Server) Count() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.downloads
}
