package demo_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/node/demo"
	"tapline/testenv/nodetest"
	"tapline/testenv/reporttest"
)

// The clock is set because the weekday shapes a history.
func TestTheUsualDemoTellsItsStory(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t)
	n.SetClock(reporttest.Began)
	created := n.CreateDemo(demo.UsualTaps, demo.UsualDays)
	owner := n.Visitor().WithKey(created.APIKey)

	for name, payback := range map[string]string{
		"family-dinners": "paid_back", "snack-hacks": "not_yet", "lunchbox": "too_early", "LAL+2%25+|+Broad": "no_match",
	} {
		owner.Get("reports/campaigns?campaign="+name).Has("totals.payback", payback)
	}
	owner.Get("links/get-the-app/ab-test").Has("winner", "Free meal plan")
	owner.Get("links/bio/ab-test").Has("status", "too_early")
	owner.Get("referrals?paid=true").Has("data.0.status", "converted")
	if page := n.Visitor().Get(strings.TrimPrefix(created.PartnerURL, n.Hosts.Web)).Want(http.StatusOK).Body; !strings.Contains(page, "batch-cooking") {
		t.Error("the partner's page lacks their link")
	}
	for _, rows := range []string{
		`alerts WHERE resolved_at IS NULL AND title LIKE 'Play referrer reads fell % in version 2.6.0'`,
		`alerts WHERE ending = 'recovered' AND title LIKE 'Installs rose %creator-videos%'`,
		`events WHERE trial = 'converted' AND proceeds BETWEEN 1 AND revenue`, `events WHERE transaction_type = 'refund'`,
		`postbacks WHERE period = 2`, `postbacks WHERE kind = 're-engagement'`,
	} {
		n.WantCount(1, `SELECT count(*) FROM (SELECT 1 FROM `+rows+` LIMIT 1)`)
	}
	n.WantCount(0, `SELECT count(*) FROM webhooks`)
	n.WantCount(0, `SELECT count(*) FROM events WHERE created_at > ?`, int64(n.Now()))
	if mailed := owner.Get("settings/alerts").Field("mail_to"); mailed != "[]" {
		t.Errorf("alerts are mailed to %s", mailed)
	}
}

func TestATinyDemoHasItsTaps(t *testing.T) {
	t.Parallel()
	for _, size := range []demo.Size{{Taps: 0, Days: 1}, {Taps: 1, Days: 1}, {Taps: 3, Days: 400}} {
		n := nodetest.Start(t)
		owner := n.Visitor().WithKey(n.CreateDemo(size.Taps, size.Days).APIKey)
		n.WantCount(int64(size.Taps), `SELECT count(*) FROM clicks`)
		owner.Get("reports/campaigns").Want(http.StatusOK)
	}
}
