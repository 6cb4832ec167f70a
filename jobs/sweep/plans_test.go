package sweep_test

import (
	"slices"
	"strings"
	"testing"

	"tapline/node/nodetest"
	"tapline/storage/retention"
)

func (w *world) wantPlan(table retention.Table, rows retention.Rows, want string) {
	w.t.Helper()
	type step struct {
		Detail string `db:"detail"`
	}
	condition, args := rows.Where(table.Age+" >= ?", 0).Before(noon).SQL()
	plan := nodetest.Rows[step](w.Node, "EXPLAIN QUERY PLAN SELECT * FROM "+table.Name+" WHERE "+condition+" ORDER BY "+table.Age, args...)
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
	clicks, _ := w.Tables.Find("clicks")
	w.wantPlan(clicks, clicks.Rows().OfAccount(w.orchard.ID).Clear(clicks.Blank[1].Columns.Names()...).Rows, "clicks_with_screen")
}
