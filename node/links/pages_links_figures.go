package links

import (
	"tapline/node/frame/ui"
	"tapline/node/reports"
)

var figuresPage = newLinkTab("figures")

type linkFigures struct {
	reports.LinkReport
	Tiles    []ui.Tile
	Headings []ui.Heading // of the screens
	Filtered bool
}

func (s *Service) showFigures(v *ui.Visit, link shownLink) error {
	return reports.Scoping{Compares: true}.Serve(v, func(scope reports.Scope) error {
		report, err := s.reports.Link(v.Context(), v.Account, link.Link, scope.ForChart())
		if err != nil {
			return err
		}
		figures := linkFigures{LinkReport: report, Tiles: linkTiles(v, link, report), Filtered: len(scope.Filters) > 0}
		figures.Headings = ui.Sort(v, "sort", "-seen", report.Screens,
			ui.ByText("screen", "Screen", func(s reports.Screen) string { return s.Name }),
			ui.ByNumber("seen", "Opens that saw it", func(s reports.Screen) int64 { return s.Seen }),
			ui.ByNumber("first", "Began there", func(s reports.Screen) int64 { return s.First }))
		return v.Render(figuresPage, link.Slug, linkTab{link, figures})
	})
}

func linkTiles(v *ui.Visit, link shownLink, r reports.LinkReport) []ui.Tile {
	flagged, last := ui.Count(r.Flagged)+" flagged", ui.Tile{Name: "Web events", Value: ui.Count(r.WebEvents)}
	if r.Partial {
		flagged, last.Note = flagged+" among those that are kept", "Among those that are kept"
	}
	if link.ReferrerCustomerID != "" {
		last = ui.Tile{Name: "Referrals", Value: "–", Note: "Cannot be filtered"}
		if r.Referrals != nil {
			last.Value = ui.Count(r.Referrals.Accepted)
			last.Note = ui.Count(r.Referrals.Flagged) + " flagged · " + ui.Count(r.Referrals.Rejected) + " rejected"
		}
	}
	return []ui.Tile{
		r.Tile(v, "clicks", ui.Count(link.ClickCount)+" in the link's life"), r.Tile(v, "installs", flagged),
		r.Tile(v, "conversion", "Installs per click"),
		r.Tile(v, "revenue", r.Total.Of("reopen_revenue").Text(v.Account.Currency)+" after a re-open"),
		r.Tile(v, "leads", ""), r.Tile(v, "opens", ""), r.Tile(v, "reinstalls", ""), last,
	}
}
