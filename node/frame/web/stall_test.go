package web_test

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"tapline/node/frame/web"
)

func TestAStalledClientIsLetGo(t *testing.T) {
	router, ended := web.NewRouter(slog.New(slog.DiscardHandler)), make(chan error, 1)
	router.Patience = 50 * time.Millisecond
	router.Handle(http.MethodPost, "/upload", func(_ http.ResponseWriter, r *web.Request) error {
		_, err := io.ReadAll(r.Body)
		ended <- err
		return nil
	})
	router.Handle(http.MethodGet, "/endless", func(w http.ResponseWriter, _ *web.Request) (err error) {
		for chunk := make([]byte, 1<<16); err == nil; {
			_, err = w.Write(chunk)
		}
		ended <- err
		return nil
	})
	server := httptest.NewServer(router)
	defer server.Close()
	for _, request := range []string{"POST /upload HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\npart", "GET /endless HTTP/1.1\r\nHost: a\r\n\r\n"} {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		if err == nil {
			defer conn.Close()
			_, err = io.WriteString(conn, request)
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := <-ended; !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%.12s ended with %v", request, err)
		}
	}
}
