package sweep_test

import (
	"slices"
	"strings"
	"testing"

	"tapline/storage/retention"
	"tapline/storage/storagetest"
	"tapline/testenv/nodetest"
)

func (w *world) wantPlan(table retention.Table, rows retention.Rows, want string) {
	w.t.Helper()
	condition, args := rows.Where(table.Age+" >= ?", 0).Before(noon).SQL()
	plan := nodetest.Rows[storagetest.PlanStep](w.Node,
		"EXPLAIN QUERY PLAN SELECT * FROM "+table.Name+" WHERE "+condition+" ORDER BY "+table.Age, args...)
	if len(plan) != 1 || !strings.Contains(plan[0].Detail, want) {
		w.t.Errorf("%s WHERE %s is read by %v, want %s", table.Name, condition, plan, want)
	}
}

// Any other plan reads or sorts the table again for each stretch.
func TestEveryLargeTableIsReadByARangeOfItsAge(t *testing.T) {
	w := start(t)
	for _, table := range w.Tables {
		ageRange := table.Age + ">? AND " + table.Age + "<?)"
		rows := table.Rows().OfAccount(w.orchard.ID)
		if table.Delete.PerAccount() {
			w.wantPlan(table, rows.Where(table.Only), ageRange)
		} else if slices.Contains([]string{"rejected_requests", "early_beacons", "dead_letters"}, table.Name) {
			w.wantPlan(table, table.Rows(), ageRange)
		}
		if len(table.Blank) > 0 {
			w.wantPlan(table, rows.Clear(table.BlankColumns()...).Rows, ageRange)
		}
	}
}

// The sweep asks for the oldest such row in one query.
func TestAShorterWindowHasAnIndexOfItsOwn(t *testing.T) {
	w := start(t)
	for _, table := range w.Tables {
		if len(table.Blank) > 1 {
			w.wantPlan(table, table.Rows().OfAccount(w.orchard.ID).Clear(table.Blank[1].Columns.Names()...).Rows, table.Name+"_with_")
		}
	}
}

func TestTheWriterFindsItsFewRowsByAnIndex(t *testing.T) {
	w := start(t)
	for _, c := range [][3]string{
		{"api_keys", "user_id = 1 AND kind = 'sdk' AND revoked_at IS NULL ORDER BY seq", "api_keys_by_state"},
		{"login_codes", "person_id = 1", "login_codes_by_person"},
		{"invites", "invited_by = 1", "invites_by_sender"},
		{"people", "operator", "people_operators"},
	} {
		if plan := nodetest.Rows[storagetest.PlanStep](w.Node,
			"EXPLAIN QUERY PLAN SELECT * FROM "+c[0]+" WHERE "+c[1]); len(plan) != 1 || !strings.Contains(plan[0].Detail, c[2]) {
			t.Errorf("%s WHERE %s is read by %v", c[0], c[1], plan)
		}
	}
}
