package e2e

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"tapline/cluster/peer"
	"tapline/e2e/harness"
	"tapline/node/frame/secret"
	"tapline/testenv/apitest"
)

const installedCopy = "installed a copy of the database"

func TestAWipedNodeCatchesUpUnderLoad(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	c.Seed()
	wiped := c.Primary()
	oldID, copiesBefore := wiped.ID(), strings.Count(wiped.Log(), installedCopy)
	load := harness.Tap(t, c.Others(wiped)...)
	load.Await(100)
	wiped.Wipe()
	load.Await(100)
	wiped.Start()
	wiped.AwaitCaughtUp()
	load.Await(50)
	load.WantStored(c)
	if wiped.ID() == oldID || strings.Count(wiped.Log(), installedCopy) == copiesBefore {
		t.Error("the node did not come back as a new member, from a snapshot")
	}
}

func TestANodeBehindTheTrimmedLogCatchesUpUnderLoad(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3, "RAFT_LOG_ENTRIES=10")
	c.Seed()
	primary := c.Primary()
	behind := c.Others(primary)[0]
	load := harness.Tap(t, c.Others(behind)...)
	behind.Kill()
	leftAt, copiesBefore := primary.Status().AppliedIndex, strings.Count(behind.Log(), installedCopy)
	apitest.Eventually(t, "the logs to be trimmed", func() bool {
		return !slices.ContainsFunc(c.Others(behind), func(n *harness.Node) bool { return n.Status().FirstLogIndex <= leftAt+50 })
	})
	behind.Start()
	behind.AwaitCaughtUp()
	load.Await(50)
	load.WantStored(c)
	if strings.Count(behind.Log(), installedCopy) == copiesBefore {
		t.Error("the node caught up without a snapshot")
	}
}

func TestADamagedSnapshotIsRefused(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 1)
	c.Seed()

	// A member that passes on the real node's snapshot, at first with one bit changed.
	var sound atomic.Bool
	clusterID := c.Nodes[0].Status().ClusterID
	relay := testPeer(t, harness.Secret, clusterID)
	type hello struct{ NodeID, ClusterID string }
	peer.Handle(relay, "hello", func(context.Context, struct{}) (hello, error) { return hello{"relay", clusterID}, nil })
	var fetch peer.Call[uint64, io.ReadCloser]
	fetch = peer.HandleStream(relay, "copy", func(ctx context.Context, atLeast uint64, w io.Writer) error {
		body, err := fetch(ctx, c.Nodes[0].PeerAddress, atLeast)
		if err != nil {
			return err
		}
		defer body.Close()
		snapshot, err := io.ReadAll(body)
		if err != nil {
			return err
		}
		if !sound.Load() {
			snapshot[bytes.Index(snapshot, []byte("orchard"))] ^= 1
		}
		_, err = w.Write(snapshot)
		return err
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = relay.Serve(listener) }()

	joiner := harness.NewNode(t, "joiner", "CLUSTER_SECRET="+harness.Secret, "CLUSTER_ADDR="+harness.FreeAddress(t),
		"PEERS="+listener.Addr().String())
	joiner.Start()
	awaitProblem(t, joiner, "the snapshot is damaged")
	joiner.Client("").Get("/readyz").Want(http.StatusServiceUnavailable)
	joiner.Phone().Get(harness.LinkPath).Want(http.StatusServiceUnavailable)

	sound.Store(true)
	joiner.AwaitReady()
	joiner.Phone().Get(harness.LinkPath).Want(http.StatusFound)
}

// testPeer speaks the peer protocol, as a node with this secret would.
func testPeer(t *testing.T, clusterSecret secret.Secret, clusterID string) *peer.Network {
	t.Helper()
	network, err := peer.New(clusterSecret.Key("peers"), peer.Name{Node: "relay", Cluster: clusterID}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = network.Close() })
	return network
}

func awaitProblem(t *testing.T, n *harness.Node, text string) {
	t.Helper()
	apitest.Eventually(t, n.Name+" to report "+text, func() bool { return strings.Contains(strings.Join(n.Status().Problems, "\n"), text) })
}
