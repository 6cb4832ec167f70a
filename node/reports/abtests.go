package reports

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"slices"
	"time"

	"tapline/node/decisions/abtest"
	"tapline/node/decisions/routing"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/reports"
)

// Most installs follow their tap within a day. With younger taps, an arm could win just by being quicker.
const tapsSettleIn = 24 * time.Hour

// The states of an A/B test.
const (
	TooEarly      = "too_early"
	Decided       = "decided"
	NotComparable = "not_comparable"
)

// ABTest is the result of the test that a link's rules make.
type ABTest struct {
	Status    string       `json:"status" match:"too_early|decided|not_comparable"`
	Reason    storage.Text `json:"reason"`
	Winner    storage.Text `json:"winner"`
	Lead      *float64     `json:"lead"`
	Since     storage.Time `json:"since" openapi:"required"`
	Until     storage.Time `json:"until"`
	SweptDays int          `json:"swept_days"`
	Version   string       `json:"version"`
	Arms      []ABArm      `json:"arms"`
}

// ABArm is one arm's figures.
type ABArm struct {
	Name       string   `json:"name"`
	Share      int      `json:"share"`
	Clicks     int64    `json:"clicks"`
	Installs   int64    `json:"installs"`
	Installers int64    `json:"installers"`
	Conversion *float64 `json:"conversion"`
	Low        *float64 `json:"conversion_low"`
	High       *float64 `json:"conversion_high"`

	repeats int64
}

// ArmName is the routing_rule of an arm's clicks.
func ArmName(arm abtest.Arm) string { return cmp.Or(arm.Rule, reports.None) }

// TestVersion changes with anything that a test is made of.
func TestVersion(link links.Link) string {
	sum := sha256.Sum256([]byte(link.Routing()))
	return hex.EncodeToString(sum[:8])
}

// ABTest returns nil for a link that has none.
func (r *Reporter) ABTest(ctx context.Context, link links.Link) (*ABTest, error) {
	design, found := abtest.DesignOf(&link.Settings)
	if !found {
		return nil, nil
	}
	test := &ABTest{Status: TooEarly, Version: TestVersion(link), Until: design.Audience.EndsAt}
	for _, arm := range design.Arms {
		test.Arms = append(test.Arms, ABArm{Name: ArmName(arm), Share: arm.Share})
	}
	err := r.turns.View(ctx, func(q storage.Querier) error {
		if err := test.begin(q, link, design); err != nil {
			return err
		}
		return r.countArms(q, link, design, test)
	})
	test.judge(design)
	return test, err
}

// begin leaves out earlier sets of rules, and days whose rows may be gone.
func (t *ABTest) begin(q storage.Querier, link links.Link, design abtest.Design) error {
	since, err := links.TestedSince(q, link)
	if err != nil {
		return err
	}
	t.Since = max(since, links.QuarterAfter(design.Audience.StartsAt))
	state, err := reports.RollupStateOf(q, link.AccountID)
	if kept := storage.Time(state.Frozen).Add(24 * time.Hour); kept > t.Since {
		t.Since, t.SweptDays = kept, int(math.Ceil(kept.Sub(t.Since).Hours()/24))
	}
	return err
}

func (r *Reporter) testTaps(link links.Link, design abtest.Design, since storage.Time) reports.TestTaps {
	now, audience := r.now(), design.Audience
	taps := reports.TestTaps{
		AccountID: link.AccountID, LinkSeq: link.Seq, From: since, To: links.QuarterAfter(now + 1), SettledBefore: now.Add(-tapsSettleIn),
	}
	if audience.EndsAt != 0 {
		taps.To = min(taps.To, links.QuarterBefore(audience.EndsAt))
	}
	// Those whom no share takes have no rule's name to tell them from visitors outside the test.
	if design.ArmOf(&link.Settings, "") >= 0 {
		taps.Devices = slices.DeleteFunc(slices.Clone(audience.Platforms), func(p string) bool { return p == routing.IPad })
		taps.Countries, taps.Languages = audience.Countries, audience.Languages
	}
	return taps
}

func (r *Reporter) countArms(q storage.Querier, link links.Link, design abtest.Design, test *ABTest) error {
	taps := r.testTaps(link, design, test.Since)
	if taps.To <= taps.From {
		return nil
	}
	totals, err := reports.Read(q, reports.Query{
		AccountID: link.AccountID, ReengagementHours: r.windows.ReengagementHours, Edges: []storage.Time{taps.From, taps.To},
		GroupBy: []reports.Dimension{"routing_rule"}, Filters: taps.Filters(link.Slug),
		Metrics: []reports.Metric{reports.ClickCount, reports.InstallCount},
	})
	if err != nil {
		return err
	}
	armOf := func(rule string) *ABArm {
		if rule == reports.None {
			rule = ""
		}
		if i := design.ArmOf(&link.Settings, rule); i >= 0 {
			return &test.Arms[i]
		}
		return new(ABArm)
	}
	for key, figures := range totals.Groups {
		arm := armOf(key.Values[0])
		arm.Clicks, arm.Installs = arm.Clicks+figures.Clicks, arm.Installs+figures.Installs
	}
	installers, err := taps.Installers(q)
	for _, of := range installers {
		arm := armOf(of.Rule)
		arm.Installs, arm.Installers, arm.repeats = arm.Installs+of.Shift, arm.Installers+of.Settled, arm.repeats+of.Repeats
	}
	return err
}

func (t *ABTest) judge(design abtest.Design) {
	var tallies []abtest.Tally
	for i := range t.Arms {
		t.Arms[i].estimate(len(t.Arms))
		tallies = append(tallies, abtest.Tally{Share: t.Arms[i].Share, Installers: t.Arms[i].Installers})
	}
	if design.Unfair != "" {
		t.Status, t.Reason = NotComparable, storage.Text(design.Unfair)
	} else if verdict := abtest.Judge(tallies, t.SweptDays); verdict.Winner >= 0 {
		t.Status, t.Winner, t.Lead = Decided, storage.Text(t.Arms[verdict.Winner].Name), new(math.Floor(1000*(verdict.Lead-1))/10)
	}
}

func (a *ABArm) estimate(arms int) {
	if a.Installs = max(a.Installs, 0); a.Clicks == 0 {
		return
	}
	perHundred := func(installs float64, round func(float64) float64) *float64 {
		return new(min(100, round(10_000*installs/float64(a.Clicks))/100))
	}
	low, high := abtest.Interval(a.Installs, a.Installs+a.repeats, arms)
	a.Conversion, a.Low, a.High = perHundred(float64(a.Installs), math.Round), perHundred(low, math.Floor), perHundred(high, math.Ceil)
}
