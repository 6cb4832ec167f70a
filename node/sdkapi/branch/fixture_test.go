package branch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/storage/clicks"
	"tapline/testenv/branchtest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

type keys = branchtest.Object

// scene is an account with the links x and y, and two phones that have just installed its app.
type scene struct {
	*sdktest.World
	pixel, iphone *branchtest.Phone
}

func newScene(w *sdktest.World) *scene {
	return &scene{w, branchtest.Android(w.SDK, "pixel"), branchtest.IPhone(w.SDK, "iphone")}
}

func play(t *testing.T, cases map[string]func(*scene)) {
	worlds := map[string]func(*sdktest.World){}
	for name, test := range cases {
		worlds[name] = func(w *sdktest.World) { test(newScene(w)) }
	}
	sdktest.Run(t, worlds)
}

func (s *scene) link(slug string) string { return "https://" + s.Username + ".links.example/" + slug }

func (s *scene) pixelTap(slug string) clicks.Tap { return s.Tap(slug, time.Minute, sdktest.PixelTap()) }

func (s *scene) iphoneTap(slug string) clicks.Tap {
	return s.Tap(slug, time.Minute, sdktest.BareIPhoneTap())
}

// farTap is an iPhone's that no fingerprint can match.
func (s *scene) farTap(slug string) clicks.Tap {
	tap := sdktest.BareIPhoneTap()
	tap.IPRaw = sdktest.Elsewhere
	return s.Tap(slug, time.Minute, tap)
}

// gets checks keys and values of the app's callback. nil is for a key that it lacks.
func (s *scene) gets(session branchtest.Session, pairs ...any) {
	s.T.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := session.Params[pair[0].(string)]; got != pair[1] {
			s.T.Errorf("%s is %#v, want %#v in %v", pair[0], got, pair[1], session.Params)
		}
	}
}

func (s *scene) leadsTo(session branchtest.Session, slug string, guaranteed bool) {
	s.T.Helper()
	s.gets(session, "+clicked_branch_link", true, "fruit", slug, "+match_guaranteed", guaranteed, "+non_branch_link", nil)
}

func (s *scene) leadsNowhere(session branchtest.Session) {
	s.T.Helper()
	s.gets(session, "+clicked_branch_link", false, "fruit", nil, "+match_guaranteed", nil)
}

// has checks the account's rows of a table, in any order.
func (s *scene) has(table, columns string, want ...string) {
	s.T.Helper()
	got := s.Lines(columns, table+" WHERE user_id = ?", s.ID)
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		s.T.Errorf("%s of %s:\n got %q\nwant %q", columns, table, got, want)
	}
}

func (s *scene) recordedNothing() {
	s.T.Helper()
	for _, table := range []string{"app_installs", "app_opens", "device_days", "events", "customers", "ad_identifiers"} {
		s.has(table, "user_id")
	}
}

// nowhereHolds searches every column of every table.
func (s *scene) nowhereHolds(secret string) {
	s.T.Helper()
	s.Settle()
	for _, table := range nodetest.Rows[string](s.Node, `SELECT name FROM sqlite_schema WHERE type = 'table'`) {
		columns := nodetest.Rows[string](s.Node, `SELECT 'instr("' || name || '", ?1)' FROM pragma_table_info(?)`, table)
		s.WantCount(0, fmt.Sprintf(`SELECT count(*) FROM "%s" WHERE %s`, table, strings.Join(columns, " OR ")), secret)
	}
}

// ago is a time in a body.
func (s *scene) ago(d time.Duration) int64 { return s.Clock().Add(-d).UnixMilli() }
