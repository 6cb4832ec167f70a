package playstore

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

func TestAStuckDownloadHoldsUpNoTokenWhoseKeyIsKnown(t *testing.T) {
	var calls atomic.Int32
	stuck, release := make(chan struct{}), make(chan struct{})
	google := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) == 1 {
			_, _ = io.WriteString(w, `{"keys":[{"kid":"old","kty":"oct","k":"AQAB"}]}`)
			return
		}
		close(stuck)
		<-release
		_, _ = io.WriteString(w, `{"keys":[{"kid":"new","kty":"oct","k":"AQAB"}]}`)
	}))
	defer google.Close()
	v, now := &Verifier{KeysURL: google.URL}, time.Now()
	wantKey := func(id string, at time.Time) {
		if keys, err := v.keysNamed(t.Context(), id, at); len(keys) != 1 {
			t.Errorf("the key %s: %v", id, err)
		}
	}
	wantKey("old", now)

	now = now.Add(time.Minute)
	impatient, leave := context.WithCancel(t.Context())
	go func() { <-stuck; leave() }()
	if _, err := v.keysNamed(impatient, "new", now); !errors.Is(err, context.Canceled) {
		t.Errorf("a call that was cancelled got %v", err)
	}
	wantKey("old", now)
	close(release)
	wantKey("new", now)
}
