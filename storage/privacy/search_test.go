package privacy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tapline/storage/retention"
)

func TestASearchKeepsTheReleasedOrderHoweverTablesAreDeclared(t *testing.T) {
	const released = `earlier_clicks earlier_app_installs earlier_events earlier_app_sessions earlier_links
		earlier_link_templates earlier_audit_events claims links link_templates erased_installs erased_opens erased_events
		erased_campaigns clicks app_installs events app_sessions rejected_requests export_jobs command_results audit_events
		webhook_deliveries referral_history dead_letters`
	want := strings.Fields(released)
	want = slices.Insert(want, slices.Index(want, "command_results"), "new_a", "new_b")
	want = slices.Insert(want, slices.Index(want, "dead_letters"), "block_generation", "report_blocks")
	var tables retention.Catalog
	for _, name := range want[slices.Index(want, "links"):slices.Index(want, "referral_history")] {
		tables.Declare(retention.Table{Name: name, Mentions: "text"})
	}
	for seed := range uint64(5) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(tables), func(i, j int) { tables[i], tables[j] = tables[j], tables[i] })
		var got []string
		for _, p := range passes(tables) {
			got = append(got, p.name)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: the passes are %q", seed, got)
		}
	}
}
