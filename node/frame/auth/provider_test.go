package auth

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAProviderCannotAnswerWithoutEnd(t *testing.T) {
	endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 64<<10))
		}
	}))
	defer endless.Close()
	if _, _, err := (&Provider{Issuer: endless.URL}).Start(t.Context()); err == nil || !strings.Contains(err.Error(), "exceeds") {
		t.Errorf("got %v", err)
	}
}
