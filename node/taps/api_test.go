package taps_test

import (
	"image/png"
	"net/http"
	"strings"
	"testing"
)

func TestQRCodes(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.shop("menu")
	public := s.phone.Get("/menu/qr.png?size=300").Want(http.StatusOK)
	if size, err := png.DecodeConfig(strings.NewReader(public.Body)); err != nil || size.Width != 300 {
		t.Errorf("%+v, %v", size, err)
	}
	if s.owner.Get("links/menu/qr?size=300").Want(http.StatusOK).Body != public.Body ||
		s.owner.Get("links/menu/qr?format=svg").Want(http.StatusOK).Body != s.Visitor().Get("/r/orchard/menu/qr.svg").Body {
		t.Error("the API and the link host draw different codes")
	}
	s.phone.Get("/menu/qr.png?size=99999").WantError(http.StatusBadRequest, "invalid_request")
	s.owner.Get("links/menu/qr?format=gif").WantError(http.StatusBadRequest, "invalid_request")
	s.owner.Get("links/none/qr").WantError(http.StatusNotFound, "not_found")
	s.wantRows(t, `SELECT id FROM clicks`, "")
}
