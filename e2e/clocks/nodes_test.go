// Package clocks tests clusters in which a clock is wrong. The nodes are whole
// and talk over loopback, but share the test's process, which sets their clocks.
package clocks

import (
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tapline/cluster"
	"tapline/e2e/harness"
	"tapline/node"
	"tapline/node/frame/change"
	"tapline/node/frame/logging"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/backup"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

const ahead, behind = 3 * time.Hour, -3 * time.Hour

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != backup.ChildCommand {
		m.Run()
	} else if backup.Serve() != nil {
		os.Exit(1)
	}
}

type machine struct {
	*node.Node
	t        *testing.T
	settings settings.Settings
	offset   atomic.Int64 // of its clock from the true time
}

type machines []*machine

// start gives each node its offset, and waits for none. The first founds the cluster.
func start(t *testing.T, offsets []time.Duration, env ...string) (all machines) {
	t.Helper()
	testenv.Slow(t, "waits for a cluster to judge its clocks")
	peers := make([]string, len(offsets))
	for i := range peers {
		peers[i] = harness.FreeAddress(t)
	}
	slices.Sort(peers)
	for i, address := range peers {
		s, err := settings.Parse(append([]string{
			"HTTP_ADDR=127.0.0.1:0", "OFFLINE=true", "HOURLY_CRON=off", "DAILY_CRON=off",
			"CLUSTER_SECRET=" + harness.Secret, "CLUSTER_ADDR=" + address, "PEERS=" + strings.Join(peers, ","),
		}, env...)...)
		if err != nil {
			t.Fatal(err)
		}
		s.DataDir = t.TempDir()
		m := &machine{t: t, settings: s}
		m.setClock(offsets[i])
		m.start()
		t.Cleanup(m.stop)
		all = append(all, m)
	}
	return all
}

func (m *machine) start() {
	m.t.Helper()
	clock := func() time.Time { return time.Now().Add(time.Duration(m.offset.Load())).Round(0) }
	var err error
	if m.Node, err = node.Start(m.settings, node.Options{Clock: clock, Log: logging.New(m.t.Output(), slog.LevelError, false)}); err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) stop() {
	if err := m.Close(); err != nil {
		m.t.Error(err)
	}
}

func (m *machine) setClock(offset time.Duration) { m.offset.Store(int64(offset)) }

// client keeps the true time.
func (m *machine) client(key string) apitest.Client {
	return apitest.Client{T: m.t, URL: "http://" + m.Addr, Key: key}
}

func (m *machine) ready() bool { return m.client("").Get("/readyz").Status == http.StatusOK }

func (m *machine) count(query string, args ...any) int64 {
	m.t.Helper()
	count, err := storage.One[int64](m.DB.Reader(m.t.Context()), query, args...)
	if err != nil {
		m.t.Fatal(err)
	}
	return count
}

// namesAsOff returns the members whose clocks this node's status calls wrong.
func (m *machine) namesAsOff() (ids []string) {
	status := m.Monitor.Status(m.t.Context())
	for _, member := range status.Members {
		if member.ClockOff && strings.Contains(strings.Join(status.Problems, " "), member.ID) {
			ids = append(ids, member.ID)
		}
	}
	return ids
}

func (all machines) awaitVoters(want int) {
	apitest.Eventually(all[0].t, "the votes", func() bool {
		return !slices.ContainsFunc(all, func(m *machine) bool {
			members := m.Cluster.Members()
			return len(members) < len(all) || len(slices.DeleteFunc(members, func(m cluster.Member) bool { return !m.Voter })) != want
		})
	})
}

func (all machines) settle() {
	for _, m := range slices.Concat(all, all) {
		apitest.Eventually(m.t, "a node to settle", func() bool {
			return m.Cluster.CheckCurrent(m.t.Context()) == nil && m.Cluster.Settle(m.t.Context()) == nil
		})
	}
}

func (all machines) primary() (primary *machine) {
	apitest.Eventually(all[0].t, "a primary", func() bool {
		i := slices.IndexFunc(all, func(m *machine) bool { return m.Cluster.IsPrimary() })
		primary = all[max(i, 0)]
		return i >= 0
	})
	return primary
}

func (all machines) without(one *machine) machines {
	return slices.DeleteFunc(slices.Clone(all), func(m *machine) bool { return m == one })
}

// awaitOutvoted waits until every node names wrong and no other, only wrong is
// not ready, and another node leads.
func (all machines) awaitOutvoted(wrong *machine) {
	all.without(wrong).primary()
	for _, m := range all {
		apitest.Eventually(m.t, "the wrong clock to be named", func() bool {
			return slices.Equal(m.namesAsOff(), []string{wrong.Cluster.NodeID()}) && m.ready() == (m != wrong)
		})
	}
}

func (all machines) awaitAgreement() {
	for _, m := range all {
		apitest.Eventually(m.t, "the clocks to agree", func() bool { return len(m.Monitor.Status(m.t.Context()).Problems) == 0 && m.ready() })
	}
}

type keys struct{ owner, sdk string }

// seed creates the link at harness.LinkPath.
func (all machines) seed() keys {
	all.settle()
	m := all[0]
	_, created, err := m.Issuer.CreateAccount(m.t.Context(), change.Operator, "orchard", "owner@example.com")
	if err != nil {
		m.t.Fatal(err)
	}
	m.client(created.Account).Post("apps", apitest.App).Want(http.StatusCreated)
	m.client(created.Account).Post("links", `{"slug":"pears","target":"https://orchard.example/pears"}`).Want(http.StatusCreated)
	all.settle()
	return keys{created.Account, created.SDK}
}

// whileAlone stops a cluster of three, and calls answer while only its first node runs, with a
// wrong clock. It calls meanwhile when only the others run, and then brings all together.
func whileAlone(t *testing.T, offset time.Duration, answer, meanwhile func(*machine, keys)) (alone, other *machine) {
	t.Helper()
	all := start(t, []time.Duration{0, 0, 0})
	all.awaitVoters(3)
	k := all.seed()
	for _, m := range all {
		m.stop()
	}
	alone, others := all[0], all[1:]
	alone.setClock(offset)
	alone.start()
	answer(alone, k)
	alone.stop()
	for _, m := range others {
		m.start()
	}
	others.settle()
	meanwhile(others[0], k)
	alone.start()
	all.settle()
	return alone, others[0]
}
