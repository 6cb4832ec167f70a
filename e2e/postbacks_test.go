package e2e

import (
	"net/http"
	"testing"

	"tapline/e2e/harness"
	"tapline/testenv"
)

func TestAPostbackTakenWithNoPrimaryOutlivesAKillAndCountsOnce(t *testing.T) {
	t.Parallel()
	body := testenv.ReadSample(t, "paid/apple/skan-4.0.json")
	c := harness.Start(t, 2)
	survivor, other := c.Nodes[0], c.Nodes[1]
	path := "/r/" + c.Seed().Username + "/.well-known/skadnetwork/report-attribution/"
	other.Kill()
	for range 2 {
		survivor.Client("").Post(path, body).Want(http.StatusOK).Has("outcome", "accepted")
	}
	survivor.Kill()
	survivor.Start()
	other.Start()
	c.Verify()
	c.WantCount(1, `SELECT count(*) FROM postbacks`)
}
