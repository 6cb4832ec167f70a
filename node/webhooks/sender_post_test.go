package webhooks_test

import (
	"strings"
	"testing"
)

func TestATimeoutFails(t *testing.T) {
	o, r := start(t, allowPrivate, "WEBHOOK_TIMEOUT=50ms"), listen(t, 0)
	path, _ := o.subscribe(r, "link.created")
	o.Owner.Post(path+"/test", nil).Has("error", "no answer in time").Has("http_status", "null")
}

func TestLoopbackIsRefusedByDefault(t *testing.T) {
	o, r := start(t), listen(t, 200)
	path, _ := o.subscribe(r, "link.created")
	if refused := o.Owner.Post(path+"/test", nil).Field("error"); !strings.Contains(refused, "WEBHOOK_ALLOW_PRIVATE") || len(r.requests()) > 0 {
		t.Errorf("the test ended with %q, after %d requests", refused, len(r.requests()))
	}
}
