package links

import (
	"fmt"

	"tapline/node/frame/ui"
	"tapline/node/reports"
	"tapline/storage"
	stored "tapline/storage/reports"
)

var testPage = newLinkTab("abtest")

type shownTest struct {
	*reports.ABTest
	Rows        []shownArm
	Best        shownArm // the winner
	Begun, Over bool
}

// shownArm places its interval on a scale that all arms share.
type shownArm struct {
	reports.ABArm
	Label           string
	Won             bool
	Rate, Range     string
	From, To, Point string
}

func (s *Service) testPages() []ui.Route {
	const path = "/:account/links/:slug/ab-test"
	result := ui.Get(path, ui.Viewer, onLinkPage(s.showTest), ui.Menu{Group: ui.LinkTabs, Label: "A/B test", Order: 45})
	return []ui.Route{result, result.Post(path, ui.Member, onLinkPage(s.keepArm))}
}

func (s *Service) showTest(v *ui.Visit, link shownLink) error {
	test, err := s.reports.ABTest(v.Context(), link.Link)
	if err != nil {
		return err
	} else if test == nil {
		return v.Render(testPage, link.Slug, linkTab{Link: link})
	}
	shown, scale := shownTest{ABTest: test, Begun: test.Since <= v.Now(), Over: test.Until != 0 && test.Until <= v.Now()}, 0.0
	for _, arm := range test.Arms {
		if arm.High != nil {
			scale = max(scale, *arm.High)
		}
	}
	for _, arm := range test.Arms {
		row := presentArm(arm, scale)
		if row.Won = arm.Name == string(test.Winner); row.Won {
			shown.Best = row
		}
		shown.Rows = append(shown.Rows, row)
	}
	return v.Render(testPage, link.Slug, linkTab{link, shown})
}

// LeadText is the winner's least lead.
func (t shownTest) LeadText() string { return ui.Percent(*t.Lead) }

func presentArm(arm reports.ABArm, scale float64) shownArm {
	row := shownArm{ABArm: arm, Label: armLabel(arm.Name)}
	if arm.Conversion == nil {
		return row
	}
	place := func(rate *float64) string { return fmt.Sprintf("%.1f%%", 100**rate/scale) }
	row.From, row.To, row.Point = place(arm.Low), place(arm.High), place(arm.Conversion)
	row.Rate, row.Range = fmt.Sprintf("%.2f%%", *arm.Conversion), fmt.Sprintf("%.2f to %.2f", *arm.Low, *arm.High)
	return row
}

func armLabel(name string) string {
	if name == stored.None {
		return "The rest"
	}
	return name
}

func (s *Service) keepArm(v *ui.Visit, link shownLink) error {
	ending := ABTestEnding{storage.Text(v.PostForm.Get("arm")), storage.Text(v.PostForm.Get("version"))}
	if _, err := s.commands.endTest(v.Context(), v.Change(link.Slug, objectOf(ending))); err != nil {
		return err
	}
	return v.Done(link.Path+"/rules", fmt.Sprintf("The test has ended. Everyone in it now gets what “%s” got.", armLabel(string(ending.Arm))))
}
