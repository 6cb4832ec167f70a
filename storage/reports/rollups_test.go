package reports

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/migrations"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/backlog"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/retention"
	"tapline/storage/storagetest"
)

// fixture is a database with the account 1, on the day after its rows.
type fixture struct {
	*storagetest.DB
	t     *testing.T
	kinds backlog.Registry
}

const theDay = 20_000 * oneDay

func newFixture(t *testing.T) fixture {
	f := fixture{storagetest.Open(t), t, backlog.Registry{}}
	f.kinds.Add(Backlog()...)
	f.SetNow(time.UnixMilli(theDay + oneDay))
	f.Exec(`INSERT INTO users (id, username, email, created_at) VALUES (1, 'orchard', 'o@example.com', 1)`)
	return f
}

func (f fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// addClicks numbers them i from 1, for the SQL of their lang and referrer.
func (f fixture) addClicks(count int, lang, referrer string) {
	f.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source, lang, referrer)
		SELECT i, 1, ?, 1, 'pears', 'web', `+lang+`, `+referrer+` FROM n`, count, int64(theDay))
}

// build builds the day within some room, and returns the most changes that it held.
func (f fixture) build(room int) (most int) {
	var state RollupState
	f.Write(func(tx *storage.Tx) (err error) { state, _, err = BeginRollup(tx, 1, 168); return err })
	b := newRollup(state, room)
	for done := false; !done; {
		if b.NeedsCount() {
			f.check(b.CountMore(f.Read()))
		}
		most = max(most, len(b.changes))
		f.Write(func(tx *storage.Tx) (err error) { done, err = b.Write(tx, 500); return err })
	}
	return most
}

// slice does one slice of the backlog with a new worker, as a new primary would.
func (f fixture) slice() bool {
	worked, err := (&backlog.Worker{DB: f.DB.DB, Kinds: f.kinds, Clock: f.Now}).Once(f.t.Context())
	f.check(err)
	return worked
}

func (f fixture) buildBlocks() int64 {
	f.t.Helper()
	f.check(NoteNewRows(f.t.Context(), f.DB.DB))
	built, err := BuildBlocks(f.t.Context(), f.DB.DB, 1, 168, storage.At(f.Now()))
	f.check(err)
	return built
}

func (f fixture) wantValues(d Dimension, want ...string) {
	f.t.Helper()
	result, err := Read(f.Read(), Query{
		AccountID: 1, ReengagementHours: 168, Edges: []storage.Time{0, 2 * theDay}, GroupBy: []Dimension{d}, Metrics: []Metric{ClickCount},
	})
	var got []string
	for key, figures := range result.Groups {
		got = append(got, fmt.Sprint(key.Values[0], " ", figures.Clicks))
	}
	slices.Sort(got)
	if f.check(err); !slices.Equal(got, want) {
		f.t.Errorf("the clicks by %s are %q, want %q", d, got, want)
	}
}

func TestADayOfManyLinksIsBuiltAShareAtATime(t *testing.T) {
	f := newFixture(t)
	const room = 100 * bytesPerCell
	f.addClicks(1000, `'en'`, `NULL`)
	f.Exec(`UPDATE clicks SET link_seq = 1 + seq % 500`)
	most := f.build(room)
	if n := f.Count(`SELECT count(*) FROM link_daily WHERE clicks = 2`); n != 500 || most > 100 {
		t.Errorf("%d links are right, and the build held %d at once", n, most)
	}
	f.Exec(`UPDATE clicks SET link_seq = 1`)
	f.Write(func(tx *storage.Tx) error { return InvalidateRollups(tx, 1, 0) })
	if most := f.build(room); most > 100 {
		t.Errorf("the rebuild held %d at once", most)
	}
	if n := f.Count(`SELECT sum(clicks) * count(*) FROM link_daily`); n != 1000 {
		t.Errorf("the one link's totals come to %d", n)
	}
}

func TestImportedAddressesLeaveClicksAndTheirBlocks(t *testing.T) {
	for name, erase := range map[string]string{"stored": `false`, "erased since": `length(lang) > 2`} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.addClicks(2*rowsPerBaring, `iif(i = 900, 'de-x-alice', 'de')`, `'https://mail.example' || iif(i = 900, '/u/alice', '')`)
			f.buildBlocks()
			f.Exec(`UPDATE clicks SET lang = 'de', referrer = 'https://mail.example' WHERE ` + erase)
			f.Exec(`INSERT INTO import_progress VALUES (1, 'old.example', 'clicks', 1, 'a')`)
			f.Exec(migration(t, "0092_bare_referrers"))
			for f.slice() {
			}
			f.buildBlocks()
			f.wantValues("lang", "de 1000")
			f.wantValues("referrer", "https://mail.example 1000")
		})
	}
}

// Ids only find a row's tap or install, and link_params is read for the keys of fromLinkParams.
var lookups = regexp.MustCompile(`coalesce\(\w+\.link_params, [^)]*\)\) ->> '(campaign|adgroup|creative|network)'|` +
	`a\.device_id = r\.device_id|r\.device_id IS NOT NULL|'(region|city|lang)'|tap\.lang`)

func personalColumnsIn(sql string, tables ...retention.Table) (found []string) {
	words := regexp.MustCompile(`\w+`).FindAllString(lookups.ReplaceAllString(sql, ""), -1)
	for _, table := range tables {
		for _, column := range table.PersonalColumns() {
			if slices.Contains(words, column) {
				found = append(found, table.Name+"."+column)
			}
		}
	}
	return found
}

func TestAPersonalColumnReachesABlockOnlyIfAnErasureBlanksIt(t *testing.T) {
	declared := retention.Catalog(slices.Concat(clicks.Retention, installs.Retention, activity.Retention, Retention))
	click, _ := declared.Find("clicks")
	install, _ := declared.Find("app_installs")
	for _, s := range blockSources {
		own, _ := declared.Find(s.table)
		tables := []retention.Table{own, click, install}
		if s == Clicks {
			tables = tables[:1]
		}
		for _, name := range s.blockColumns() {
			found := personalColumnsIn(s.columns[name], tables...)
			isCredit := strings.HasPrefix(name, "credit")
			if len(found) > 0 && !isCredit && !slices.Contains(s.personal, name) {
				t.Errorf("%s of %s is read from %v", name, s.name, found)
			}
		}
	}
	if found := personalColumnsIn(tapToKeep("id"), click); len(found) > 0 {
		t.Errorf("a tap's %v is kept", found)
	}
	for _, d := range Dimensions() {
		if found := personalColumnsIn(Clicks.dimensions[d], click); slices.Contains(personal, d) != (len(found) > 0) {
			t.Errorf("%s reads the personal columns %v, and the list of personal dimensions disagrees", d, found)
		}
	}
}

func migration(t *testing.T, name string) string {
	all := migrations.All()
	i := slices.IndexFunc(all, func(m migrations.Migration) bool { return m.Name == name })
	if i < 0 {
		t.Fatalf("there is no migration %s", name)
	}
	return all[i].SQL
}
