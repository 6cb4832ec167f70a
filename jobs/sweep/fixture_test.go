package sweep_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/operator"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/storage/retention"
	"tapline/testenv/nodetest"
)

const (
	day = retention.Day
	// A row is this far inside or outside its cutoff. The node's clock runs on from noon.
	margin = time.Minute
)

var noon = storage.At(time.Date(2029, 3, 10, 12, 0, 0, 0, time.UTC))

func ago(d time.Duration) storage.Time { return noon.Add(-d) }

type values map[string]any

// world is a node at noon, with the account orchard.
type world struct {
	*nodetest.Node
	t       *testing.T
	orchard nodetest.Account
	serial  int64
}

func start(t *testing.T, settings ...string) *world {
	t.Parallel()
	w := &world{Node: nodetest.Start(t, settings...), t: t, serial: 1000}
	w.SetClock(noon.UTC())
	w.orchard = w.NewAccount("orchard")
	return w
}

// rollUpThrough says that every account's rollups hold the day of a time.
func (w *world) rollUpThrough(at storage.Time) {
	w.Exec(`INSERT INTO rollup_state (user_id, through_day, building_day, revision, reengagement_hours)
		SELECT id, ?1, ?1, 0, 0 FROM users WHERE true ON CONFLICT DO UPDATE SET through_day = ?1`, retention.Midnight(at))
}

// row is one that a test added.
type row struct {
	w          *world
	table, key string
	id         any
}

// add inserts a row of orchard's with a value in every column, except as given.
func (w *world) add(table string, given values) row {
	w.t.Helper()
	type column struct {
		Name string `db:"name"`
		Type string `db:"type"`
		Key  int    `db:"pk"`
	}
	w.serial++
	all, added := values{}, row{w: w, table: table}
	for _, c := range nodetest.Rows[column](w.Node, `SELECT name, type, pk FROM pragma_table_info(?)`, table) {
		value, ok := given[c.Name]
		switch {
		case ok:
		case c.Name == "user_id":
			value = w.orchard.ID
		case c.Type == "TEXT":
			value = fmt.Sprint(w.serial)
		case c.Type == "BLOB":
			value = []byte(fmt.Sprint(w.serial))
		default:
			value = w.serial
		}
		if all[c.Name] = value; c.Key == 1 {
			added.key, added.id = c.Name, value
		}
	}
	names := slices.Sorted(maps.Keys(all))
	var args []any
	for _, name := range names {
		args = append(args, all[name])
	}
	for name := range given {
		if !slices.Contains(names, name) {
			w.t.Fatalf("%s has no column %s", table, name)
		}
	}
	w.Exec("INSERT INTO "+table+" ("+strings.Join(names, ", ")+") VALUES (?"+strings.Repeat(", ?", len(names)-1)+")", args...)
	return added
}

func (w *world) addClicks(accountID int64, ages ...time.Duration) (rows []row) {
	for _, age := range ages {
		rows = append(rows, w.add("clicks", values{"user_id": accountID, "clicked_at": ago(age)}))
	}
	return rows
}

func (r row) count(condition string) int64 {
	return nodetest.Rows[int64](r.w.Node, "SELECT count(*) FROM "+r.table+" WHERE "+r.key+" = ? AND "+condition, r.id)[0]
}

func (r row) wantGone() {
	r.w.t.Helper()
	if r.count("true") != 0 {
		r.w.t.Errorf("row %v of %s is still there", r.id, r.table)
	}
}

// wantNull fails the test unless the row is there, and exactly these columns are NULL.
func (r row) wantNull(columns string) {
	r.w.t.Helper()
	if r.count("true") != 1 {
		r.w.t.Errorf("row %v of %s is gone", r.id, r.table)
		return
	}
	got := slices.DeleteFunc(nodetest.Rows[string](r.w.Node, `SELECT name FROM pragma_table_info(?) ORDER BY 1`, r.table),
		func(name string) bool { return r.count(name+" IS NULL") == 0 })
	if want := slices.Sorted(strings.FieldsSeq(columns)); !slices.Equal(got, want) {
		r.w.t.Errorf("row %v of %s has NULL in\n%v, want\n%v", r.id, r.table, got, want)
	}
}

func (r row) wantWhole() {
	r.w.t.Helper()
	r.wantNull("")
}

// run returns the named job's part of a run.
func (w *world) run(request operator.JobRequest, job string, want jobruns.Status) jobruns.Job {
	w.t.Helper()
	run, err := w.Jobs.Run(w.t.Context(), request)
	if err != nil || run.Status != want {
		w.t.Fatalf("the run ended %+v (%v), want %s", run, err, want)
	}
	return run.Jobs[slices.IndexFunc(run.Jobs, func(j jobruns.Job) bool { return j.Name == job })]
}

func only(trigger string) operator.JobRequest {
	return operator.JobRequest{Request: jobruns.Request{Trigger: trigger}}
}

func (w *world) sweep() jobruns.Job {
	w.t.Helper()
	return w.run(only("sweep"), "sweep", jobruns.Succeeded)
}

func tableOf(job jobruns.Job, name string) jobruns.Table {
	return job.Tables[slices.IndexFunc(job.Tables, func(t jobruns.Table) bool { return t.Name == name })]
}

func (w *world) wantTally(job jobruns.Job, table string, want jobruns.Tally) {
	w.t.Helper()
	if got := tableOf(job, table).Tally; got != want {
		w.t.Errorf("%s: got %+v, want %+v", table, got, want)
	}
}
