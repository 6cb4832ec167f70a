package crowd

import (
	"reflect"
	"slices"
	"testing"

	"tapline/testenv"
)

func TestASeedGivesOneCrowd(t *testing.T) {
	a := Typical()
	a.Installs = 200
	if !reflect.DeepEqual(Generate(a, 1), Generate(a, 1)) {
		t.Error("one seed gave two crowds")
	}
	if reflect.DeepEqual(Generate(a, 1), Generate(a, 2)) {
		t.Error("two seeds gave one crowd")
	}
}

func TestAnInstallsTruthIsItsPersonsLastTap(t *testing.T) {
	for _, variant := range Variants {
		a := variant.Assumptions()
		last, launches := map[*person]step{}, 0
		for _, s := range Generate(a, 1).steps {
			if s.link != "" {
				last[s.person] = s
				continue
			}
			launches++
			tap := last[s.person]
			hidden := s.person.network == PrivateRelay || s.person.network == Changed
			if tap.link != s.person.link || tap.link != "" && hidden == (tap.from.line() == s.from.line()) {
				t.Fatalf("%s: the tap %+v, and then the launch %+v of %+v", variant.Name, tap, s, s.person)
			}
		}
		if launches != a.Installs {
			t.Errorf("%s: got %d launches, want %d", variant.Name, launches, a.Installs)
		}
	}
}

func TestAnOrganicInstallersCreditIsWrong(t *testing.T) {
	outcome := func(truth, credit, route string) Outcome {
		o := Outcome{Link: truth, Verdict: Verdict{Matched: credit != "", Slug: credit}}
		o.Verdict.Routing.Slug = route
		return o
	}
	got := Outcomes{
		outcome("a", "a", "a"), outcome("a", "b", "b"), outcome("a", "", "a"), outcome("a", "", ""), outcome("a", "", ""),
		outcome("", "a", "a"), outcome("", "", ""),
	}.Score()
	if want := (Score{Found: Share{1, 5}, Right: Share{1, 3}, Routed: Share{2, 5}, RoutesRight: Share{2, 4}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReferrersAndPastesReachTheNode(t *testing.T) {
	testenv.Slow(t, "plays a crowd")
	t.Parallel()
	a := Typical()
	a.Installs, a.Links, a.LostReferrers, a.PastesAllowed = 60, 5, 0, 1
	outcomes := Play(t, Generate(a, 1), CopyPage, InTime)
	unproven := func(o Outcome) bool { return o.Link != "" && o.Verdict.Confidence != "guaranteed" }
	if found := outcomes.Score().Found; found != (Share{30, 30}) || slices.ContainsFunc(outcomes, unproven) {
		t.Errorf("a signal should prove every install that a tap brought:\n%s", outcomes.Table())
	}
}
