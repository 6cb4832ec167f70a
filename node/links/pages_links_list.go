package links

import (
	"fmt"

	"tapline/node/frame/ui"
	"tapline/node/reports"
	"tapline/storage/links"
)

var linksPage = ui.NewPage(files, "templates/links.html")

var (
	listedKinds = []ui.Option{
		{Label: "Permanent"}, {Value: "temporary", Label: "Temporary"}, {Value: "referral", Label: "Referral"},
	}
	listedStates = []ui.Option{
		{Label: "Active"}, {Value: "archived", Label: "Archived"}, {Value: "deleted", Label: "Deleted"},
	}
)

func (s *Service) showLinkList(v *ui.Visit) error {
	kind, state := v.Query("kind"), v.Query("state")
	search := links.Search{
		AccountID: v.Account.ID, Kind: links.Permanent, Referral: kind == "referral",
		Archived: state == "archived", Deleted: state == "deleted", Text: v.Query("q"),
	}
	if kind == "temporary" {
		search.Kind = links.Temporary
	}
	var figures map[string]reports.LinkFigures
	page, err := ui.Paginate(v, func(limit, offset int) (rows []shownLink, err error) {
		found, err := search.Find(v.DB(), limit, offset)
		for _, link := range found {
			rows = append(rows, presentLink(v, link))
		}
		if err == nil && search.Kind == links.Permanent {
			figures, err = s.reports.Links(v.Context(), v.Account.ID, found)
		}
		return rows, err
	})
	if err != nil {
		return err
	}
	return v.Render(linksPage, "Links", struct {
		ui.Paged[shownLink]
		Kinds, States []ui.Option
		Figures       map[string]reports.LinkFigures
	}{page, listedKinds, listedStates, figures})
}

func (s *Service) deleteExpired(v *ui.Visit) error {
	deleted, err := s.commands.DeleteExpiredTempLinks(v.Context(), v.Actor())
	if err != nil {
		return err
	}
	return v.Done(v.Path("links")+"?kind=temporary", fmt.Sprintf("Expired temporary links deleted: %d.", deleted))
}

func (s *Service) deleteExpiredAPI(v *ui.Visit) error {
	deleted, err := s.commands.DeleteExpiredTempLinks(v.Context(), v.Actor())
	if err != nil {
		return err
	}
	return v.JSON(map[string]int64{"deleted": deleted})
}
