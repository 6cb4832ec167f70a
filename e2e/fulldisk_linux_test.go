package e2e

import (
	"net/http"
	"testing"

	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

// A write this large needs a journal on the disk before it needs the raft log.
func TestAPrimaryWithNoRoomForAJournalStepsDown(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	full := c.Primary()
	other := c.Others(full)[0]
	full.FillDisk()
	other.Client(account.SDKKey).Post("app-installs", `{"device_id":"phone","os":"android"}`).Want(http.StatusOK)
	full.FreeDisk()
	c.Verify()
	c.WantCount(1, `SELECT count(*) FROM app_installs`)
}

func TestAFullDiskLosesNothingAndTheNodeRecovers(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	account := c.Seed()
	full := c.Primary()
	others := c.Others(full)
	load := harness.Tap(t, c.Nodes...)
	load.Await(100)

	full.FillDisk()
	others[0].Client(account.APIKey).Post("links", `{"slug":"plums"}`).Want(http.StatusCreated)
	apitest.Eventually(t, "taps to be dropped", func() bool { return full.Status().DroppedTaps > 0 })
	awaitProblem(t, full, "cannot")
	full.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	load.Sent.Add(1)
	load.Answered.Add(1)

	full.FreeDisk()
	full.AwaitCaughtUp()
	load.Await(100)
	load.Stop()
	if load.Sent.Load() != load.Answered.Load() {
		t.Errorf("%d taps were sent and %d redirected", load.Sent.Load(), load.Answered.Load())
	}
	c.Verify()
	c.WantCount(load.Answered.Load()-full.Status().DroppedTaps, `SELECT count(*) FROM clicks`)
	c.WantCount(2, `SELECT count(*) FROM links`)
	apitest.Eventually(t, "its problems to end", func() bool { return len(full.Status().Problems) == 0 })
}
