package admin_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tapline/node/frame/admin"
	"tapline/node/frame/upload"
)

func TestAnOperatorsLargeFileTakesTheOneTurn(t *testing.T) {
	const size = 5 << 20
	var refused error
	handler := admin.Op[string, admin.None]{Name: "import"}.Handle(func(context.Context, string) (admin.None, error) {
		_, refused = upload.TakeTurn(size)
		return admin.None{}, nil
	})
	body := strings.NewReader(`"` + strings.Repeat("x", size) + `"`)
	handler.Serve(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/import", body))
	if refused == nil {
		t.Fatal("a second large file was let in")
	}
	done, err := upload.TakeTurn(size)
	if err != nil {
		t.Fatalf("the turn was not given back: %v", err)
	}
	done()
}
