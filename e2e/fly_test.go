package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tapline/cluster"
	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

func launch(t *testing.T, region string, env ...string) (*harness.FlyApp, *harness.Node) {
	app := harness.NewFlyApp(t, env...)
	first := app.Machine("m5", region)
	first.Start()
	app.Settle()
	app.Seed()
	return app, first
}

func votersOf(n *harness.Node) []cluster.MemberStatus {
	return slices.DeleteFunc(n.Status().Members, func(m cluster.MemberStatus) bool { return !m.Voter })
}

func TestOnFlyFourMachinesJoinAndADestroyedVoterIsReplaced(t *testing.T) {
	t.Parallel()
	app, first := launch(t, "iad", "PRIMARY_REGION=iad")
	for i, region := range []string{"iad", "fra", "fra", "sin"} {
		app.Machine(fmt.Sprint("m", i+1), region)
	}
	for _, n := range app.Others(first) {
		n.Start()
	}
	app.Verify()
	app.WantCount(1, `SELECT count(*) FROM links`)
	voters := votersOf(first)
	if len(voters) != 3 {
		t.Fatalf("the voters are %+v", voters)
	}

	doomed := app.Nodes[slices.IndexFunc(app.Nodes, func(n *harness.Node) bool {
		return n != first && slices.ContainsFunc(voters, func(m cluster.MemberStatus) bool { return m.ID == n.ID() })
	})]
	app.Destroy(doomed)
	apitest.Eventually(t, "the destroyed machine to be dropped", func() bool {
		if voters = votersOf(first); len(voters) < 3 {
			t.Fatalf("the voters fell to %+v", voters)
		}
		return len(first.Status().Members) == 4 && len(voters) == 3
	})
	app.Verify()
}

func TestOnFlyThePrimaryMovesToItsRegionAndAMachineToAnotherHost(t *testing.T) {
	t.Parallel()
	app, first := launch(t, "fra", "PRIMARY_REGION=iad")
	preferred := app.Machine("m6", "iad")
	preferred.Start()
	app.Settle()
	apitest.Eventually(t, "the primary to be in iad", func() bool { return app.Primary() == preferred })

	id := first.ID()
	first.Stop()
	app.Move(first)
	first.Start()
	first.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	app.Verify()
	app.WantCount(1, `SELECT count(*) FROM clicks`)
	if first.ID() != id {
		t.Error("a machine that only moved became a new member")
	}
}

func TestOnFlyACopiedVolumeJoinsAsANewMember(t *testing.T) {
	t.Parallel()
	app, first := launch(t, "iad")
	original := app.Machine("m6", "fra")
	original.Start()
	app.Settle()
	// With no primary, these taps stay in the outbox that is copied.
	first.Stop()
	for range 5 {
		original.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	}
	original.Kill()
	fork := app.Machine("m7", "fra")
	if err := errors.Join(os.Remove(filepath.Join(original.Dir, "admin.sock")), os.CopyFS(fork.Dir, os.DirFS(original.Dir))); err != nil {
		t.Fatal(err)
	}
	for _, n := range app.Nodes {
		n.Start()
	}
	app.Verify()
	if fork.ID() == original.ID() {
		t.Errorf("both machines are node %s", fork.ID())
	}
	app.WantCount(5, `SELECT count(*) FROM clicks`)
}

func TestOnFlyAVolumeWithDataFoundsBeforeAnEmptyOne(t *testing.T) {
	t.Parallel()
	app, first := launch(t, "iad")
	app.Destroy(first)
	empty, reusing := app.Machine("m1", "iad"), app.Machine("m9", "iad")
	reusing.Dir = first.Dir
	empty.Start()
	reusing.Start()
	app.Verify()
	app.WantCount(1, `SELECT count(*) FROM links`)
}

func TestOnFlyAnEmptyOrStaleAnswerFoundsNoSecondCluster(t *testing.T) {
	t.Parallel()
	app, first := launch(t, "iad")
	first.Stop() // so that every question is the newcomer's
	newcomer := app.Machine("m1", "fra")
	newcomer.Env = append(newcomer.Env, "DISCOVERY_SETTLE=4s")
	wantNoFounding := func(questions int64) {
		t.Helper()
		goal := app.Listings.Load() + questions
		apitest.Eventually(t, "the newcomer to ask", func() bool { return app.Listings.Load() >= goal || newcomer.Status().ClusterID != "" })
		if newcomer.Status().ClusterID != "" {
			t.Fatal("the newcomer founded a cluster")
		}
	}
	// Questions come at most four a second, so 18 outlast the settling.
	app.ListOnly()
	newcomer.Start()
	wantNoFounding(18)
	app.ListOnly(newcomer.Name)
	wantNoFounding(2)
	app.ListAll() // the stopped machine may hold a cluster
	wantNoFounding(18)

	first.Start()
	app.Verify()
	app.WantCount(1, `SELECT count(*) FROM links`)
}

func TestOnFlyEachVisitorHasTheirOwnAddress(t *testing.T) {
	t.Parallel()
	app, machine := launch(t, "iad")
	for _, address := range []string{"203.0.113.7", "2001:db8::7"} {
		machine.Phone().With("Fly-Client-IP", address).With("X-Forwarded-For", "192.0.2.1, "+address+", 198.51.100.1").
			Get(harness.LinkPath).Want(http.StatusFound)
		app.Settle()
		app.WantCount(1, `SELECT count(*) FROM clicks WHERE ip_raw = '`+address+`'`)
	}
	if got := machine.Status().BaseURL; got != "https://orchard.fly.dev" {
		t.Errorf("the base URL is %s", got)
	}
	machine.Stop()
	machine.Env = append(machine.Env, "CLUSTER_SECRET=")
	wantFailure(t, machine, "fly secrets set CLUSTER_SECRET", "serve")
}
