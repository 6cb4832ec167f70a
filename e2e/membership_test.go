package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/cluster"
	"tapline/e2e/harness"
	"tapline/node/operator"
	"tapline/testenv/apitest"
)

func TestTransferNamesThePrimary(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 4)
	voters := map[string]bool{}
	for _, m := range votersOf(c.Primary()) {
		voters[m.ID] = true
	}
	for _, n := range c.Nodes {
		if !voters[n.ID()] {
			wantFailure(t, n, "has no vote", "cluster", "transfer", n.ID())
			continue
		}
		wantOutput(t, c.Nodes[0], n.ID()+" is the primary", "cluster", "transfer", n.ID())
		if primary := c.Primary(); primary != n {
			t.Errorf("%s leads, not %s", primary.Name, n.Name)
		}
	}
	old := c.Primary()
	if wantOutput(t, old, "is the primary", "cluster", "transfer"); c.Primary() == old {
		t.Error("the primary stayed")
	}
	wantFailure(t, old, "no member has the id", "cluster", "transfer", "nobody")
}

func TestRemoveShrinksAClusterToOneAndLosesNoTap(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	primary := c.Primary()
	last, dead := c.Others(primary)[0], c.Others(primary)[1]
	dead.Kill()
	load := harness.Tap(t, primary, last)
	load.Await(50)

	wantFailure(t, last, "cannot remove itself", "cluster", "remove", last.ID())
	wantFailure(t, last, "remove dead members first", "cluster", "remove", primary.ID())
	wantOutput(t, last, "no longer a member", "cluster", "remove", dead.ID())
	wantOutput(t, last, "no longer a member", "cluster", "remove", primary.ID())
	apitest.Eventually(t, "the removed node to stop", func() bool { return !primary.Running() })
	wantFailure(t, primary, "was removed from its cluster", "serve")

	c.Nodes = []*harness.Node{last}
	last.Client(account.APIKey).Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)
	load.WantStored(c)
}

func TestRecoverGoesOnWithoutTheLostMajority(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	survivor := c.Primary()
	behind, lost := c.Others(survivor)[0], c.Others(survivor)[1]
	wantFailure(t, survivor, "needs no recovery", "cluster", "recover", "--yes")

	behind.Kill()
	survivor.Client(account.APIKey).Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)
	lost.Wipe()
	apitest.Eventually(t, "the primary to step down", func() bool { return survivor.Status().LeaderID == "" })
	survivor.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	wantFailure(t, survivor, "nothing was changed", "cluster", "recover")
	if result := harness.Run[cluster.Recovery](survivor, "cluster", "recover", "--yes"); !result.Done || len(result.Lost) != 2 {
		t.Fatalf("cluster recover: %+v", result)
	}
	survivor.Client(account.APIKey).Post("links", `{"slug":"figs"}`).Want(http.StatusCreated)

	behind.Env = append(behind.Env, "PEERS="+behind.PeerAddress) // as a first node may still have it
	behind.Start()
	behind.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	lost.Start()
	c.Verify()
	c.WantCount(3, `SELECT count(*) FROM links`)
	c.WantCount(2, `SELECT count(*) FROM clicks`)
}

func TestANodeWithWritesThatARecoveryLacksKeepsThem(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	ahead := c.Primary()
	survivor, lost := c.Others(ahead)[0], c.Others(ahead)[1]
	survivor.Kill()
	ahead.Client(account.APIKey).Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)
	ahead.Kill()
	lost.Wipe()
	survivor.Start()
	harness.Run[cluster.Recovery](survivor, "cluster", "recover", "--yes")

	ahead.Start()
	awaitProblem(t, ahead, "without this node's last writes")
	wantFailure(t, ahead, "already recovered", "cluster", "recover", "--yes")
	if ahead.Count(`SELECT count(*) FROM links`) != 2 {
		t.Error("its writes are gone")
	}
	ahead.Stop()
	if err := os.Remove(filepath.Join(ahead.Dir, "node.json")); err != nil {
		t.Fatal(err)
	}
	ahead.Start()
	lost.Start()
	c.Verify()
	c.WantCount(1, `SELECT count(*) FROM links`)
}

func TestAMemberChangesItsAddress(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	c.Seed()
	moving := c.Others(c.Primary())[0]
	id, address := moving.ID(), harness.FreeAddress(t)
	moving.Stop()
	moving.Env = append(moving.Env, "CLUSTER_ADDR="+address, "ADVERTISE_ADDR="+address)
	moving.Start()
	c.Verify()
	if moving.ID() != id {
		t.Error("it became a new member")
	}
}

func TestTwoRecoveriesAtOnceLeaveOneCluster(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3, "VOTERS=1")
	lost := c.Primary()
	c.Nodes = c.Others(lost)
	lost.Kill()
	for _, n := range c.Nodes {
		apitest.Eventually(t, n.Name+" to miss the primary", func() bool { return n.Status().LeaderID == "" })
	}

	c.SetRoundTrip(200 * time.Millisecond) // so that each asks before either is done
	var recoveries sync.WaitGroup
	var done atomic.Int64
	for _, n := range c.Nodes {
		recoveries.Go(func() {
			if _, err := operator.RecoverOp.Call(t.Context(), n.Dir, true); err == nil {
				done.Add(1)
			}
		})
	}
	recoveries.Wait()
	if done.Load() > 1 {
		t.Error("both nodes founded a cluster")
	}
}

func TestAJoinerNeedsToKnowOnlyOneReplica(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 2)
	account := c.Seed()
	joiner := startLoneNode(t, "joiner", "CLUSTER_ADDR="+harness.FreeAddress(t), "PEERS="+c.Others(c.Primary())[0].PeerAddress)
	joiner.AwaitCaughtUp()
	joiner.Client(account.APIKey).Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)
}

func TestAJoinerSaysThatItFindsNoPrimary(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 2)
	replica := c.Others(c.Primary())[0]
	c.Primary().Kill()
	joiner := startLoneNode(t, "joiner", "CLUSTER_ADDR="+harness.FreeAddress(t), "PEERS="+replica.PeerAddress)
	awaitProblem(t, joiner, "not a member yet")
}
