package e2e

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tapline/cluster/peer"
	"tapline/e2e/harness"
)

func TestAPeerWithTheWrongSecretGetsNothing(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	c.Seed()
	const wrongSecret = "the secret of another cluster"
	stranger := harness.NewNode(t, "stranger", "CLUSTER_SECRET="+wrongSecret, "CLUSTER_ADDR="+harness.FreeAddress(t),
		"PEERS="+c.Primary().PeerAddress)
	stranger.Start()
	awaitProblem(t, stranger, "another CLUSTER_SECRET")
	stranger.Phone().Get(harness.LinkPath).Want(http.StatusServiceUnavailable)
	if stranger.Count(`SELECT count(*) FROM sqlite_schema WHERE name = 'links'`) != 0 {
		t.Error("the stranger has the cluster's tables")
	}

	knowsTheClusterID := testPeer(t, wrongSecret, c.Nodes[0].Status().ClusterID)
	fetch := peer.HandleStream(knowsTheClusterID, "copy", func(context.Context, uint64, io.Writer) error { return nil })
	if _, err := fetch(t.Context(), c.Nodes[0].PeerAddress, 0); !errors.Is(err, peer.ErrRefused) {
		t.Errorf("asking for a snapshot: %v", err)
	}
	c.Verify()
}

func TestALoneNodeGrowsIntoACluster(t *testing.T) {
	t.Parallel()
	c := harness.Prepare(t, 3)
	first := c.Nodes[2]
	clustered := first.Env
	first.Env = slices.Concat(clustered, []string{"CLUSTER_SECRET=", "CLUSTER_ADDR=", "ADVERTISE_ADDR=", "PEERS="})
	first.Start()
	account := first.Seed()
	first.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	generated, err := first.Try("secret", "show")
	if err != nil {
		t.Fatal(err)
	}
	first.Stop()

	first.Env = clustered
	for _, n := range c.Nodes {
		n.Env = append(n.Env, "CLUSTER_SECRET="+strings.TrimSpace(generated))
		n.Start()
	}
	c.Verify()
	c.Nodes[0].Client(account.APIKey).Get("links/pears").Want(http.StatusOK).Has("click_count", 1)
}
