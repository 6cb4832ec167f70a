package web_test

import (
	"bytes"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
)

func serve(router *web.Router, method, path, requestID string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
	request.Header.Set("X-Request-Id", requestID)
	router.ServeHTTP(response, request)
	return response
}

func TestRoutesMatchThePathAsItWasSent(t *testing.T) {
	router := web.NewRouter(slog.New(slog.DiscardHandler))
	for _, pattern := range []string{"/:id", "/healthz", "/links/:id", "/links/bulk", "/links/:id/restore"} {
		router.Handle(http.MethodGet, pattern, func(w http.ResponseWriter, r *web.Request) error {
			web.Write(w, http.StatusOK, "text/plain", []byte(r.Route+" "+r.Param("id")))
			return nil
		})
	}
	for path, want := range map[string]string{
		"/pears": "/:id pears", "/healthz": "/healthz ", "/links/bulk": "/links/bulk ", "/links/bulky": "/links/:id bulky",
		"/links/a%2Fb": "/links/:id a/b", "/links/bulk/restore": "/links/:id/restore bulk",
	} {
		if got := serve(router, http.MethodGet, path, "").Body.String(); got != want {
			t.Errorf("%s: %q, want %q", path, got, want)
		}
	}
	if status := serve(router, http.MethodGet, "/links/bulk/", "").Code; status != http.StatusNotFound {
		t.Errorf("a trailing slash gave %d", status)
	}
}

func TestAFailureIsLoggedAndNotShown(t *testing.T) {
	var log bytes.Buffer
	router := web.NewRouter(slog.New(slog.NewTextHandler(&log, nil)))
	router.Handle(http.MethodGet, "/error/:person", func(http.ResponseWriter, *web.Request) error { return errors.New("the inner cause") })
	router.Handle(http.MethodGet, "/panic/:person", func(http.ResponseWriter, *web.Request) error { panic("the inner cause") })
	for _, path := range []string{"/error/customer-7", "/panic/customer-7"} {
		log.Reset()
		response := serve(router, http.MethodGet, path, "caller-id-1")
		const want = `{"error":{"code":"internal_error","message":"Internal error","request_id":"caller-id-1"}}`
		if response.Code != http.StatusInternalServerError || strings.TrimSpace(response.Body.String()) != want {
			t.Errorf("%s: %d %s", path, response.Code, response.Body)
		}
		if line := log.String(); !strings.Contains(line, "the inner cause") || !strings.Contains(line, "caller-id-1") || strings.Contains(line, "customer-7") {
			t.Errorf("%s was logged as %s", path, line)
		}
	}
	if id := serve(router, http.MethodGet, "/", "has spaces in it").Header().Get("X-Request-Id"); len(id) != 36 {
		t.Errorf("a malformed request id became %q", id)
	}
}

func TestAHandlerCanWordEvenItsPanic(t *testing.T) {
	router := web.NewRouter(slog.New(slog.DiscardHandler))
	router.Handle(http.MethodGet, "/", func(_ http.ResponseWriter, r *web.Request) error {
		r.Word = func(refused *refusal.Error) (int, any) { return refused.Status, []any{refused.Status, refused.Message} }
		panic("the inner cause")
	})
	response := serve(router, http.MethodGet, "/", "")
	if response.Code != http.StatusInternalServerError || strings.TrimSpace(response.Body.String()) != `[500,"Internal error"]` {
		t.Errorf("%d %s", response.Code, response.Body)
	}
}
