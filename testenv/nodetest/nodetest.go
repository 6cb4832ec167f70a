// Package nodetest runs a whole lone node inside a test, with a clock that the
// test can move.
package nodetest

import (
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"tapline/node"
	"tapline/node/frame/logging"
	"tapline/node/operator"
	"tapline/node/settings"
	"tapline/storage/jobruns"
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
	dir := t.TempDir()
	if claimCopy(t) || testing.Short() {
		copyMigrated(t, dir)
	}
	return StartIn(t, dir, assignments...)
}

// StartIn is Start in a data directory that may outlast the test.
func StartIn(t testing.TB, dir string, assignments ...string) *Node {
	t.Helper()
	defaults := []string{"HTTP_ADDR=127.0.0.1:0", "OFFLINE=true", "TRUSTED_PROXIES=127.0.0.1", "HOURLY_CRON=off", "DAILY_CRON=off"}
	s, err := settings.Parse(append(defaults, assignments...)...)
	if err != nil {
		t.Fatal(err)
	}
	s.DataDir = dir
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

// NextMinute moves the clock to the start of the next minute, where rate limits begin anew.
func (n *Node) NextMinute() { n.SetClock(n.Clock().Truncate(time.Minute).Add(time.Minute)) }

// TapAndSettle taps a link on an Android phone, and waits until that is stored.
func (n *Node) TapAndSettle(path string) apitest.Response {
	n.t.Helper()
	defer n.Settle()
	return n.Visitor().With("User-Agent", apitest.Android).Get(path)
}

// RunJob is RunJobTo for a run that must succeed.
func (n *Node) RunJob(trigger string) jobruns.Job {
	n.t.Helper()
	return n.RunJobTo(trigger, jobruns.Succeeded)
}

// RunJobTo runs a job or a schedule, checks how the run ends, and returns its first job.
func (n *Node) RunJobTo(trigger string, want jobruns.Status) jobruns.Job {
	n.t.Helper()
	run, err := n.Jobs.Run(n.t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: trigger}})
	if err != nil || run.Status != want {
		n.t.Fatalf("%s: got %+v, %v, and want the status %s", trigger, run, err, want)
	}
	return run.Jobs[0]
}
