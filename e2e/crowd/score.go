package crowd

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// Outcome is the truth about an install, and the verdict that it got.
type Outcome struct {
	Platform Platform
	Browser  Browser
	Network  Network
	Link     string // that brought it, or none
	Verdict  Verdict
}

// Verdict is what is judged of the node's answer.
type Verdict struct {
	Matched    bool   `json:"matched"`
	Slug       string `json:"slug"`
	Confidence string `json:"match_confidence"`
	Routing    struct {
		Slug string `json:"slug"`
	} `json:"routing"`
}

// Outcomes are those of one play, or of several.
type Outcomes []Outcome

// Share is a part of a whole.
type Share struct{ Part, Whole int }

// Percent is NaN if the whole is empty.
func (s Share) Percent() float64 { return 100 * float64(s.Part) / float64(s.Whole) }

func (s Share) String() string {
	if s.Whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%% of %d", s.Percent(), s.Whole)
}

func (s *Share) count(inWhole, inPart bool) {
	if !inWhole {
		return
	}
	s.Whole++
	if inPart {
		s.Part++
	}
}

// Score says how well some installs were attributed. An organic installer's credit or route is wrong.
type Score struct {
	Found       Share // of the installs that a tap brought, those credited to its link
	Right       Share // of the credits
	Routed      Share // of the installs that a tap brought, those routed to its link, with credit or without
	RoutesRight Share // of the routes
}

// Score judges all the outcomes together.
func (outcomes Outcomes) Score() (s Score) {
	for _, o := range outcomes {
		credited, routed := o.Verdict.Matched && o.Verdict.Slug == o.Link, o.Verdict.Routing.Slug == o.Link
		s.Found.count(o.Link != "", credited)
		s.Right.count(o.Verdict.Matched, credited)
		s.Routed.count(o.Link != "", routed)
		s.RoutesRight.count(o.Verdict.Routing.Slug != "", routed)
	}
	return s
}

// On returns the outcomes of one platform.
func (outcomes Outcomes) On(platform Platform) Outcomes {
	return slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return o.Platform != platform })
}

// Table has each platform's score, and its scores by browser, network and confidence.
func (outcomes Outcomes) Table() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	row := func(name string, of Outcomes) {
		s := of.Score()
		fmt.Fprintf(w, "%s\t%d\t%v\t%v\t%v\t%v\n", name, len(of), s.Found, s.Right, s.Routed, s.RoutesRight)
	}
	fmt.Fprintln(w, "\tinstalls\tfound\tcredits right\trouted\troutes right")
	for _, platform := range []Platform{IOS, Android} {
		own := outcomes.On(platform)
		row(string(platform), own)
		for _, name := range []func(Outcome) string{browserRow, networkRow, confidenceRow} {
			groups := map[string]Outcomes{}
			for _, o := range own {
				groups[name(o)] = append(groups[name(o)], o)
			}
			for _, group := range slices.Sorted(maps.Keys(groups)) {
				row("  "+group, groups[group])
			}
		}
	}
	_ = w.Flush() // a strings.Builder takes every write
	return text.String()
}

func browserRow(o Outcome) string {
	if o.Link == "" {
		return "browser: none, organic"
	}
	return "browser: " + string(o.Browser)
}

func networkRow(o Outcome) string { return "network: " + string(o.Network) }

func confidenceRow(o Outcome) string {
	if o.Verdict.Confidence == "" {
		return "confidence: none"
	}
	return "confidence: " + o.Verdict.Confidence
}
