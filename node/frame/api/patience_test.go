package api_test

import (
	"encoding/json"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
)

// watchedWriter tells when the first byte has gone out.
type watchedWriter struct {
	*httptest.ResponseRecorder
	flushed func()
}

func (w watchedWriter) Flush() { w.flushed() }

func TestASlowCallKeepsItsConnectionBusyAndItsAnswer(t *testing.T) {
	for _, failure := range []error{nil, refusal.Invalid("damaged")} {
		flushed := make(chan struct{})
		w := watchedWriter{httptest.NewRecorder(), sync.OnceFunc(func() { close(flushed) })}
		answer, err := api.Patiently(w, time.Millisecond, func() (string, error) {
			<-flushed
			return "7 done", failure
		}, func(sofar string, why *refusal.Error) string { return sofar + ", then " + why.Message })
		var got string
		if answer != nil || err != nil || w.Body.Bytes()[0] != '\n' || json.Unmarshal(w.Body.Bytes(), &got) != nil {
			t.Fatalf("got %v, %v and %s", answer, err, w.Body)
		}
		if failure == nil && got != "7 done" || failure != nil && got != "7 done, then damaged" {
			t.Errorf("got %s", w.Body)
		}
	}
}
