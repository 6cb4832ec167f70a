package clocks

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/node/frame/auth"
	"tapline/storage"
	"tapline/storage/backup"
	"tapline/testenv/apitest"
	"tapline/testenv/browser"
)

// wantRightOutcomes erases a customer and then sends, through one node, an event
// that a phone had queued before the erasure, a purchase made after it, and a tap.
func wantRightOutcomes(t *testing.T, all machines, k keys, at *machine, customer string) {
	t.Helper()
	send := func(event string, when time.Time) {
		at.client(k.sdk).Post("events", fmt.Sprintf(`{"events":[{%s,"customer_id":%q,"client_timestamp":%q}]}`,
			event, customer, when.UTC().Format(time.RFC3339Nano))).Want(http.StatusOK)
	}
	began := time.Now()
	at.client(k.owner).Delete("customers/" + customer).Want(http.StatusOK)
	// Nodes agree to within a round trip, which a busy machine stretches.
	erased := time.Now()
	apitest.Eventually(t, "the erasure to be clearly past", func() bool { return time.Since(erased) > 300*time.Millisecond })
	send(`"type":"identify","email":"leaver@example.com"`, began.Add(-time.Minute))
	send(`"type":"conversion","revenue":5`, time.Now())
	tap := at.client("").With("User-Agent", apitest.Android).Get(harness.LinkPath).Want(http.StatusFound)
	all.settle()

	from, to := storage.At(began.Add(-time.Second)), storage.At(time.Now().Add(time.Second))
	if at.count(`SELECT count(*) FROM events WHERE customer_id = ? AND type = 'identify'`, customer) != 0 {
		t.Error("the erased customer returned")
	}
	if at.count(`SELECT count(*) FROM events WHERE customer_id = ? AND created_at BETWEEN ? AND ?`, customer, from, to) != 1 {
		t.Error("the purchase is not stored with the true time")
	}
	if at.count(`SELECT count(*) FROM clicks WHERE id = ? AND clicked_at BETWEEN ? AND ?`, tap.ClickID(), from, to) != 1 {
		t.Error("the tap is not stored with the true time")
	}
}

func wantTrueStamp(t *testing.T, primary *machine) {
	t.Helper()
	err := primary.DB.Update(t.Context(), func(tx *storage.Tx) error {
		if off := time.Since(tx.Now().UTC()); off.Abs() > time.Minute {
			t.Errorf("a write is stamped %s off", off)
		}
		return nil
	})
	if err != nil && !errors.Is(err, storage.ErrNotPrimary) {
		t.Error(err)
	}
}

func TestAPrimaryWhoseClockJumpsHandsOverAndStampsNothingWithIt(t *testing.T) {
	t.Parallel()
	all := start(t, []time.Duration{0, 0, 0})
	all.awaitVoters(3)
	k := all.seed()
	for i, offset := range []time.Duration{behind, ahead} {
		wrong := all.primary()
		wrong.setClock(offset)
		wantTrueStamp(t, wrong)
		wantRightOutcomes(t, all, k, wrong, fmt.Sprint("during-", i))
		all.awaitOutvoted(wrong)
		wantRightOutcomes(t, all, k, wrong, fmt.Sprint("after-", i))
		if _, err := all.primary().Cluster.Transfer(t.Context(), wrong.Cluster.NodeID()); err == nil {
			t.Error("an operator made it the primary")
		}
		wrong.setClock(0)
		all.awaitAgreement()
	}
}

func TestANodeThatStartsWithAWrongClockVotesAndDoesNotLead(t *testing.T) {
	t.Parallel()
	all := start(t, []time.Duration{ahead, 0, 0})
	founder := all[0]
	all.awaitVoters(3)
	all.awaitOutvoted(founder)
	k := all.seed()
	if founder.count(`SELECT count(*) FROM schema_migrations WHERE applied_at > ?`, storage.At(time.Now().Add(time.Minute))) != 0 {
		t.Error("the founder wrote with its own clock")
	}

	founder.stop()
	founder.setClock(behind)
	founder.start()
	wantRightOutcomes(t, all, k, founder, "leaver")

	// The two that are left remember which of them was right.
	gone := all.primary()
	gone.stop()
	left := all.without(gone)
	left.awaitOutvoted(founder)
	left.settle()
	wantRightOutcomes(t, left, k, founder, "another")
}

func TestTheNodesPageNamesAWrongClock(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	all := start(t, []time.Duration{0, 0, behind})
	all.awaitVoters(3)
	all.seed()
	link, err := all[0].Accounts.NewLoginLink(t.Context(), auth.Recipient{Username: "orchard"})
	if err != nil {
		t.Fatal(err)
	}
	dashboard := all[0].client("").URL + "/dashboard"
	_, path, _ := strings.Cut(link.URL, "/dashboard")
	tab := chromium.Open(t, browser.Laptop(apitest.Desktop))
	tab.Visit(dashboard + path)
	tab.WaitFor(`document.querySelector(".sidebar") != null`)
	tab.Visit(dashboard + "/admin/nodes")
	tab.WaitFor(`document.querySelector("tr:has(.badge.bad)")?.textContent.includes("Clock 3h0m0s behind")`)
	if row := tab.Eval(`document.querySelector("tr:has(.badge.bad)").textContent`); !strings.Contains(row, all[2].Cluster.NodeID()) {
		t.Errorf("the page blames %s", row)
	}
	tab.Screenshot("nodes-wrong-clock")
}

func TestAWrongClockedSoleVoterGivesItsVoteAndTheLeadToAReplica(t *testing.T) {
	t.Parallel()
	all := start(t, []time.Duration{0, 0, 0}, "VOTERS=1")
	all.awaitVoters(1)
	k := all.seed()
	wrong := all.primary()
	wrong.setClock(ahead)
	all.awaitOutvoted(wrong)
	all.awaitVoters(1)
	wantRightOutcomes(t, all, k, wrong, "leaver")
}

func TestWhenEveryClockGoesWrongTheAgreedTimeRunsOn(t *testing.T) {
	t.Parallel()
	all := start(t, []time.Duration{0, 0})
	all.awaitVoters(2)
	k := all.seed()
	first := all.primary()
	first.setClock(ahead)
	all.awaitOutvoted(first)
	all.without(first)[0].setClock(behind)
	for _, m := range all {
		apitest.Eventually(t, "both to be named, and to serve", func() bool { return len(m.namesAsOff()) == 2 && m.ready() })
	}
	wantRightOutcomes(t, all, k, first, "leaver")
}

func TestTwoNodesThatStartInDisagreementCountTapsAndWriteOnceOneIsSet(t *testing.T) {
	t.Parallel()
	all := start(t, []time.Duration{0, 0})
	all.awaitVoters(2)
	k := all.seed()
	all[0].stop()
	all[1].stop()
	all[0].setClock(ahead)
	all[0].start()
	all[1].start()
	primary := all.primary()
	for _, m := range all {
		apitest.Eventually(t, "both to be named, and to serve", func() bool { return len(m.namesAsOff()) == 2 && m.ready() })
		m.client("").With("User-Agent", apitest.Android).Get(harness.LinkPath).Want(http.StatusFound)
	}
	if err := primary.DB.Update(t.Context(), func(*storage.Tx) error { return nil }); !errors.Is(err, storage.ErrUnavailable) {
		t.Errorf("a write in the dispute returned %v", err)
	}
	all[0].setClock(0)
	all.awaitAgreement()
	wantRightOutcomes(t, all, k, all[0], "leaver")
	if taps := all[0].count(`SELECT count(*) FROM clicks`); taps != 3 {
		t.Errorf("%d taps of 3 are counted", taps)
	}
}

func TestTheBackupLeavesANodeWithAWrongClock(t *testing.T) {
	t.Parallel()
	all := start(t, []time.Duration{0, 0, 0}, "BACKUP_URL=file://"+t.TempDir(), "BACKUP_HOLDER_GRACE=1s", "BACKUP_QUIET_PERIOD=3s")
	all.awaitVoters(3)
	all.settle()
	heldBy := func(m *machine) bool {
		holder, err := backup.CurrentHolder(m.DB.Reader(t.Context()))
		return err == nil && holder.NodeID == m.Cluster.NodeID() && !m.Cluster.IsPrimary()
	}
	var holder int
	apitest.Eventually(t, "a replica to hold the backup", func() bool { holder = slices.IndexFunc(all, heldBy); return holder >= 0 })
	all[holder].setClock(ahead)
	apitest.Eventually(t, "another to take over", func() bool { return slices.ContainsFunc(all.without(all[holder]), heldBy) })
}
