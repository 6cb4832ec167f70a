package links_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// start returns a node, early in a minute, and its account acme.
func start(t *testing.T, settings ...string) (*nodetest.Node, nodetest.Account) {
	t.Helper()
	t.Parallel()
	n := nodetest.Start(t, settings...)
	nextMinute(n)
	account := n.NewAccount("acme")
	return n, account
}

func nextMinute(n *nodetest.Node) { n.SetClock(n.Clock().Truncate(time.Minute).Add(time.Minute)) }

// wantInvalid checks for a 400 whose message holds a text.
func wantInvalid(t *testing.T, r apitest.Response, text string) {
	t.Helper()
	if message := r.WantError(http.StatusBadRequest, "invalid_request").Field("error.message"); !strings.Contains(message, text) {
		t.Errorf("the message %q lacks %q", message, text)
	}
}

func wantHeader(t *testing.T, r apitest.Response, name, want string) {
	t.Helper()
	if got := r.Header.Get(name); got != want {
		t.Errorf("%s is %q, want %q", name, got, want)
	}
}

func length(r apitest.Response) int {
	var list struct{ Data []any }
	r.Want(http.StatusOK).Decode(&list)
	return len(list.Data)
}
