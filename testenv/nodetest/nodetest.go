// Package nodetest runs a whole lone node inside a test, with a clock that the
// test can move.
package nodetest

import (
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"tapline/node"
	"tapline/node/frame/change"
	"tapline/node/frame/logging"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/testenv/apitest"
)

// Node is stopped when its test ends.
type Node struct {
	*node.Node
	URL string

	t      testing.TB
	offset atomic.Int64 // of its clock from the system's
}

// Start takes settings as NAME=value. The node believes X-Forwarded-For, and
// runs jobs only when asked.
func Start(t testing.TB, assignments ...string) *Node {
	t.Helper()
	defaults := []string{"HTTP_ADDR=127.0.0.1:0", "OFFLINE=true", "TRUSTED_PROXIES=127.0.0.1", "HOURLY_CRON=off", "DAILY_CRON=off"}
	s, err := settings.Parse(append(defaults, assignments...)...)
	if err != nil {
		t.Fatal(err)
	}
	s.DataDir = t.TempDir()
	n := &Node{t: t}
	clock := func() time.Time { return time.Now().Add(time.Duration(n.offset.Load())) }
	if n.Node, err = node.Start(s, node.Options{Clock: clock, Log: logging.New(t.Output(), slog.LevelWarn, false)}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := n.Close(); err != nil {
			t.Error(err)
		}
	})
	n.URL = "http://" + n.Addr
	apitest.Eventually(t, "the node to be ready", func() bool { return n.Cluster.CheckCurrent(t.Context()) == nil })
	return n
}

// Advance moves the clock, which goes on running.
func (n *Node) Advance(d time.Duration) { n.offset.Add(int64(d)) }

// SetClock moves the clock to a time, from which it goes on running.
func (n *Node) SetClock(to time.Time) { n.offset.Store(int64(time.Until(to))) }

// Visitor returns a client with no key.
func (n *Node) Visitor() apitest.Client { return apitest.Client{T: n.t, URL: n.URL, Clock: n.Clock} }

// Account is an account with a client for each of its keys.
type Account struct {
	ID         int64
	Username   string
	Owner, SDK apitest.Client
}

// NewAccount creates an account with no app.
func (n *Node) NewAccount(username string) Account {
	n.t.Helper()
	account, keys, err := n.Issuer.CreateAccount(n.t.Context(), change.Operator, username, username+"@example.com")
	if err != nil {
		n.t.Fatal(err)
	}
	return Account{account.ID, username, n.Visitor().WithKey(keys.Account), n.Visitor().WithKey(keys.SDK)}
}

// Settle waits until everything that the node has answered is in its database,
// with all that follows from it, and fails the test if any of that went wrong.
func (n *Node) Settle() {
	n.t.Helper()
	if err := n.Cluster.Settle(n.t.Context()); err != nil {
		n.t.Fatal(err)
	}
	apitest.Eventually(n.t, "the backlog to be done", func() bool {
		return len(Rows[int64](n, `SELECT seq FROM backlog WHERE finished_at IS NULL AND error IS NULL LIMIT 1`)) == 0
	})
	if failures := Rows[string](n, `SELECT error FROM backlog WHERE error IS NOT NULL`); len(failures) > 0 {
		n.t.Fatalf("queued work failed: %q", failures)
	}
	if failures := Rows[string](n, `SELECT error FROM dead_letters`); len(failures) > 0 {
		n.t.Fatalf("dead letters: %q", failures)
	}
}

// Write runs fn in a transaction.
func (n *Node) Write(fn func(*storage.Tx) error) {
	n.t.Helper()
	if err := n.DB.Update(n.t.Context(), fn); err != nil {
		n.t.Fatal(err)
	}
}

// Count settles, then returns the number that a query selects.
func (n *Node) Count(query string, args ...any) int64 {
	n.t.Helper()
	n.Settle()
	return Rows[int64](n, query, args...)[0]
}

// Rows returns the answer to a query, without settling.
func Rows[T any](n *Node, query string, args ...any) []T {
	n.t.Helper()
	rows, err := storage.All[T](n.DB.Reader(n.t.Context()), query, args...)
	if err != nil {
		n.t.Fatal(err)
	}
	return rows
}
