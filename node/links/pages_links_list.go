package links

import (
	"fmt"

	"tapline/node/frame/ui"
	"tapline/node/reports"
	"tapline/storage/links"
	stored "tapline/storage/reports"
)

var linksPage = ui.NewPage(files, "templates/links.html", "templates/links-controls.html")

var (
	listedKinds = []ui.Option{
		{Label: "Permanent"}, {Value: "temporary", Label: "Temporary"}, {Value: "referral", Label: "Referral"},
		{Value: "shared", Label: "Shared in the app"},
	}
	listedStates = []ui.Option{
		{Label: "Active"}, {Value: "archived", Label: "Archived"}, {Value: "deleted", Label: "Deleted"},
	}
	listedOrders = []ui.Option{
		{Label: "Usual order"}, {Value: "asc", Label: "Ascending"}, {Value: "desc", Label: "Descending"},
	}
)

// linkList is the data of the list's page.
type linkList struct {
	ui.Paged[shownLink] // filled from their templates
	Headings            []ui.Heading
	Figures             *reports.Answer                 // by slug
	Referrals           map[string]stored.LinkReferrals // nil under a filter
	Caveat              string

	Kinds, States, Sorts, Orders []ui.Option
	Apps, Templates              []ui.Option
	Tags, Campaigns              []string // suggestions
	Filtered                     bool
	Query                        string // with its ?, for a page about the same links
}

func (s *Service) showLinkList(v *ui.Visit, scope reports.Scope) error {
	search, err := s.listSearch(v)
	if err != nil {
		return err
	}
	list := linkList{
		Kinds: listedKinds, States: listedStates, Sorts: listedSorts, Orders: listedOrders,
		Filtered: filterOf(v.URL.Query()) != Filter{}, Query: withQuery("", listQuery(v)), Headings: listHeadings(v, search.Order),
	}
	if err := list.readChoices(v); err != nil {
		return err
	}
	list.Paged, err = ui.Paginate(v, func(limit, offset int) (rows []shownLink, err error) {
		found, err := s.findPage(v, search, scope, &list, limit, offset)
		if err != nil {
			return nil, err
		}
		for _, link := range found {
			filled, err := links.WithTemplate(v.DB(), link)
			if err != nil {
				return nil, err
			}
			rows = append(rows, presentLink(v, filled))
		}
		return rows, nil
	})
	if err != nil {
		return err
	}
	if err := s.readFigures(v, scope, &list); err != nil {
		return err
	}
	return v.Render(linksPage, "Links", list)
}

func (s *Service) readFigures(v *ui.Visit, scope reports.Scope, list *linkList) (err error) {
	if len(list.Rows) == 0 {
		return nil
	}
	var slugs []string
	for _, row := range list.Rows {
		slugs = append(slugs, row.Slug)
	}
	if list.Figures == nil {
		if list.Figures, err = s.reports.Links(v.Context(), v.Account, scope, slugs); err != nil {
			return err
		}
	}
	if list.Caveat = scope.NotBy("clicks", "installs", "opens", "leads", "revenue"); list.Figures.Partial {
		list.Caveat += " This range begins before the rows that are kept, so these figures count only its later part."
	}
	if v.Query("kind") == "referral" {
		list.Referrals, err = s.reports.Referrals(v.DB(), v.Account.ID, scope, slugs)
	}
	return err
}

// readChoices finds what the list can be filtered by.
func (l *linkList) readChoices(v *ui.Visit) error {
	apps, err := links.Apps(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	for _, app := range apps {
		l.Apps = append(l.Apps, ui.Option{Value: app.ID, Label: app.Name})
	}
	templates, err := links.Templates(v.DB(), v.Account.ID)
	if err != nil {
		return err
	}
	for _, template := range templates {
		l.Templates = append(l.Templates, ui.Option{Value: template.ID, Label: string(template.Name)})
	}
	if l.Tags, err = links.CommonTags(v.DB(), v.Account.ID); err != nil {
		return err
	}
	l.Campaigns, err = links.CommonCampaigns(v.DB(), v.Account.ID)
	return err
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
