package reports

import (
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

func (f fixture) wantValues(d Dimension, want ...string) {
	f.t.Helper()
	got, err := storage.All[string](f.Read(), `SELECT value || ' ' || clicks FROM breakdowns WHERE dimension = ? ORDER BY value`, d)
	if f.check(err); !slices.Equal(got, want) {
		f.t.Errorf("the breakdown by %s is %q, want %q", d, got, want)
	}
}

func TestADayOfManyValuesIsBuiltAShareAtATime(t *testing.T) {
	f := newFixture(t)
	const room = 100 * 300
	f.addClicks(1000, `'en'`, `'https://' || (i % 500) || '.example'`)
	most := f.build(room)
	if n := f.Count(`SELECT count(*) FROM breakdowns WHERE dimension = 'referrer' AND clicks = 2`); n != 500 || most > 150 {
		t.Errorf("%d referrers are right, and the build held %d at once", n, most)
	}
	f.Exec(`UPDATE clicks SET referrer = NULL`)
	f.Write(func(tx *storage.Tx) error { return InvalidateRollups(tx, 1, 0) })
	if most := f.build(room); most > 150 {
		t.Errorf("the rebuild held %d at once", most)
	}
	f.wantValues("referrer", "(none) 1000")
}

func TestImportedAddressesLeaveClicksAndTheirRollups(t *testing.T) {
	for name, erase := range map[string]string{"stored": `false`, "erased since": `length(lang) > 2`} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.addClicks(2*rowsPerBaring, `iif(i = 900, 'de-x-alice', 'de')`, `'https://mail.example' || iif(i = 900, '/u/alice', '')`)
			f.build(roomForTotals)
			f.Exec(`UPDATE clicks SET lang = 'de', referrer = 'https://mail.example' WHERE ` + erase)
			f.Exec(`INSERT INTO import_progress VALUES (1, 'old.example', 'clicks', 1, 'a')`)
			f.Exec(migration(t, "0092_bare_referrers"))
			for f.slice() {
			}
			f.build(roomForTotals)
			f.wantValues("lang", "de 1000")
			f.wantValues("referrer", "https://mail.example 1000")
		})
	}
}

// Ids only find a row's tap or install, and link_params is read for the keys of fromLinkParams.
var lookups = regexp.MustCompile(`id = r\.click_id|` + regexp.QuoteMeta(CampaignParams) + ` ->> '(campaign|adgroup|creative|network)'`)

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

func TestNoPersonalColumnReachesARollup(t *testing.T) {
	declared := retention.Catalog(slices.Concat(clicks.Retention, installs.Retention, activity.Retention))
	table := func(name string) retention.Table {
		found, ok := declared.Find(name)
		if !ok {
			t.Fatalf("there is no table %s", name)
		}
		return found
	}
	click, install := table("clicks"), table("app_installs")
	for _, d := range Dimensions() {
		found := personalColumnsIn(Clicks.dimensions[d], click)
		if tapColumns[d] == "" {
			found = slices.Concat(found, personalColumnsIn(Installs.dimensions[d], install),
				personalColumnsIn(Opens.dimensions[d], table("app_opens")),
				personalColumnsIn(Events.dimensions[d], table("events"), install))
		}
		isKept := strings.Contains(tapToKeep("id"), "'"+string(d)+"'")
		if len(found) > 0 && (slices.Contains(brokenDown, d) || slices.Contains(tallied, d) || isKept) {
			t.Errorf("%s is rolled up or kept from %v", d, found)
		}
		if slices.Contains(personal, d) != (len(found) > 0) {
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
