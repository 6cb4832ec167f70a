package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"tapline/cluster"
	"tapline/cluster/outbox"
	"tapline/e2e/harness"
	"tapline/storage/jobruns"
	"tapline/testenv/apitest"
)

func TestAfterAnErasureAndAVacuumNoFileHoldsThePerson(t *testing.T) {
	t.Parallel()
	const email, device = "leaver-7f3a@example.com", "device-of-the-leaver-7f3a"
	nodes := harness.Start(t, 3)
	account := nodes.Seed()
	identify := func(at *harness.Node, device, customer, email string) {
		at.Client(account.SDKKey).Post("events", map[string]any{"device_id": device, "events": []any{
			map[string]any{"type": "identify", "customer_id": customer, "email": email},
		}}).Want(http.StatusOK)
	}
	for _, n := range nodes.Nodes {
		tap := n.Phone().Get(harness.LinkPath)
		n.Client(account.SDKKey).Post("app-installs",
			map[string]any{"os": "android", "device_id": device, "install_referrer": tap.Referrer()}).Want(http.StatusOK)
		identify(n, device, "leaver", email)
		identify(n, "another-device", "stayer", "stayer@example.com")
	}
	nodes.Settle()
	primary := nodes.Primary()
	cutOff := nodes.Others(primary)[0]
	nodes.Partition(cutOff)
	identify(cutOff, device, "leaver", email)
	identify(cutOff, "another-device", "stayer", "stayer@example.com")
	for _, n := range nodes.Nodes {
		if len(filesHolding(t, n, email)) == 0 {
			t.Fatalf("the search finds nothing on %s even before the erasure", n.Name)
		}
	}

	primary.Client(account.APIKey).Delete("customers/leaver").Want(http.StatusOK).Has("deleted.devices", 1).Has("deleted.installs", 3)
	nodes.Heal()
	if result := harness.Run[cluster.Vacuumed](nodes.Others(primary)[1], "cluster", "vacuum"); !result.OK || len(result.Nodes) != 3 {
		t.Fatalf("%+v", result)
	}
	for _, n := range nodes.Nodes {
		if files := append(filesHolding(t, n, email), filesHolding(t, n, device)...); len(files) > 0 {
			t.Errorf("the person is still in %q", files)
		}
	}
	nodes.WantCount(4, `SELECT count(*) FROM events`)
	if nodes.Primary() == primary {
		t.Error("the primary did not hand over for its turn")
	}

	// A node starts from its emptied log, and the cluster goes on.
	cutOff.Kill()
	cutOff.Start()
	identify(cutOff, "another-device", "stayer", "stayer@example.com")
	nodes.Verify()
	nodes.WantCount(5, `SELECT count(*) FROM events WHERE customer_id = 'stayer'`)
}

func TestAnErasureIsFinishedByTheNextPrimary(t *testing.T) {
	t.Parallel()
	const planted, left = 40_000, `SELECT count(*) FROM events`
	nodes := harness.Start(t, 3)
	account := nodes.Seed()
	plant(t, nodes, fmt.Sprintf(`WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i < %d)
		INSERT INTO events (id, user_id, created_at, type, device_id) SELECT i, 1, %d, 'custom', 'busy' FROM each`, planted,
		time.Now().UnixMilli()))
	nodes.Settle()
	primary := nodes.Primary()
	asked := nodes.Others(primary)[0]
	var request sync.WaitGroup
	request.Go(func() { _, _ = primary.Client(account.APIKey).Try(t.Context(), http.MethodDelete, "devices/busy", nil) }) // it dies with its node
	apitest.Eventually(t, "the erasure to begin", func() bool { return asked.Count(left) < planted })
	primary.Kill()
	request.Wait()
	if asked.Count(`SELECT count(*) FROM audit_events WHERE action = 'device.erased'`) > 0 {
		t.Log("the erasure was over before its primary could be killed")
	}
	apitest.Eventually(t, "the erasure to finish", func() bool {
		return asked.Client(account.APIKey).Get("audit-log").Field("data.0.action") == "device.erased"
	})
	asked.Client(account.APIKey).Get("audit-log").Has("data.0.changes.events", fmt.Sprintf("[null,%d]", planted))
	primary.Start()
	nodes.Verify()
	nodes.WantCount(0, left)
}

func TestTheVacuumJobOutlastsItsOwnHandover(t *testing.T) {
	t.Parallel()
	nodes := harness.Start(t, 3)
	nodes.Seed()
	plant(t, nodes, `INSERT INTO erasures (user_id, subject, reference, erased_at) VALUES (1, 'device', 'long ago', 1)`)
	nodes.Settle()
	run := harness.Run[jobruns.Run](nodes.Primary(), "jobs", "run", "vacuum")
	if run.Claims < 2 || run.Jobs[0].Counts["vacuumed"] != 3 {
		t.Errorf("got %+v", run)
	}
	nodes.Settle()
	nodes.WantCount(0, `SELECT count(*) FROM erasures WHERE NOT vacuumed`)
}

func filesHolding(t *testing.T, n *harness.Node, text string) (files []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(n.Dir, "*.db*"))
	logs, _ := filepath.Glob(filepath.Join(n.Dir, "*", "log.db*")) // the pattern is sound
	waiting, missing := os.ReadDir(filepath.Join(n.Dir, outbox.DirName))
	if err != nil || missing != nil || len(paths) == 0 || len(logs) == 0 {
		t.Fatalf("the database, outbox and log are not among %q and %q: %v", paths, logs, errors.Join(err, missing))
	}
	for _, file := range waiting {
		paths = append(paths, filepath.Join(n.Dir, outbox.DirName, file.Name()))
	}
	for _, path := range append(paths, logs...) {
		content, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // a batch may have been delivered since
			t.Fatal(err)
		}
		if bytes.Contains(content, []byte(text)) {
			files = append(files, path)
		}
	}
	return files
}
