package partners

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/node/frame/web"
	"tapline/node/reports"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
	"tapline/storage/partners"
	stored "tapline/storage/reports"
)

const (
	// sharedRoot is shorter than any account's name, so it hides no account's pages.
	sharedRoot = "/p/"
	// Of the links that have no figures in the range, the newest so many are listed.
	mostQuietLinks = 200
)

var sharedPage = ui.NewPage(files, "templates/shared.html")

// partnersChoices are the parameters that count. No code that the page shares with other reports sees any other.
var partnersChoices = []string{"range", "start", "end", "tz", "chart", "sort", "page", "by"}

// shared is all that a partner's visit may read.
type shared struct {
	partners.Page
	reports.Excerpt
}

type linkRow struct {
	Slug, URL string
	Values    []reports.Value
}

func (s *Service) sharedPages() []ui.Route {
	return []ui.Route{
		ui.Get(sharedRoot+":share", ui.Public, s.opened(s.show)),
		ui.Get(sharedRoot+":share/figures.csv", ui.Public, s.opened(s.download)),
	}
}

// opened takes the range from the address, and all else from the stored page.
func (s *Service) opened(handle func(*ui.Visit, shared) error) ui.Handler {
	return func(v *ui.Visit) error {
		v.Writer.Header().Set("Referrer-Policy", "no-referrer")
		if err := s.byAddress.Take(v, v.Client()); err != nil {
			return err
		}
		page, err := core.Confirmed(v.Context(), s.replica, func(q storage.Querier) (page shared, err error) {
			if page.Page, err = partners.ByTokenHash(q, accounts.HashKey(v.Param("share"))); err == nil {
				page.Account, err = accounts.ByID(q, page.AccountID)
			}
			return page, err
		})
		if err != nil {
			return refusal.IfMissing(err, "There is no such page, or it has been revoked. Ask whoever shared it for a new address.")
		}
		if err := s.byPage.Take(v, page.ID); err != nil {
			return err
		}
		query := v.URL.Query()
		maps.DeleteFunc(query, func(name string, _ []string) bool { return !slices.Contains(partnersChoices, name) })
		v.URL.RawQuery = query.Encode()
		window, err := reports.ParseWindow(query, page.Account, v.Now().UTC(), reports.Usual{Interval: "30d"})
		if err != nil {
			return err
		}
		page.Scope = reports.Scope{Window: window}.Only(stored.Tag, string(page.Tag))
		if page.Metrics = reports.Metrics("clicks", "installs", "conversion", "leads"); page.ShowRevenue {
			page.Metrics = append(page.Metrics, reports.Metrics("revenue")...)
		}
		return handle(v, page)
	}
}

func (s *Service) show(v *ui.Visit, page shared) error {
	figures, err := s.reports.ShowExcerpt(v, page.Excerpt)
	if err != nil {
		return err
	}
	rows, err := s.linkRows(v, page, figures.ByLink)
	if err != nil {
		return err
	}
	headings := ui.Sort(v, "sort", "-clicks", rows, columnsOf(page.Metrics)...)
	return v.Render(sharedPage, string(page.Name), struct {
		reports.ShownExcerpt
		Links    ui.Paged[linkRow]
		Headings []ui.Heading
		File     string
	}{figures, ui.PaginateAll(v, rows), headings, ui.Prefix + sharedRoot + v.Param("share") + "/figures.csv"})
}

func (s *Service) linkRows(v *ui.Visit, page shared, byLink *reports.Answer) ([]linkRow, error) {
	tagged, err := links.Search{
		AccountID: page.AccountID, Shelves: []links.Shelf{{Holds: links.PermanentLinks, State: links.OnlyActive}},
		Filter: links.Filter{Tags: []string{string(page.Tag)}}, Order: links.NewestFirst,
	}.Find(s.replica.DB.Reader(storage.Reports.For(v.Context(), page.AccountID)), mostQuietLinks, 0)
	var slugs []string
	for _, group := range byLink.Rows(ui.Order{}) {
		slugs = append(slugs, group.Values[0])
	}
	// A search forgives more differences of spelling than reports do.
	isTheTag := func(tag string) bool { return stored.Tag.Spelling(tag) == stored.Tag.Spelling(string(page.Tag)) }
	for _, link := range tagged {
		if slices.ContainsFunc(link.Tags, isTheTag) {
			slugs = append(slugs, link.Slug)
		}
	}
	slices.Sort(slugs)
	var rows []linkRow
	for _, slug := range slices.Compact(slugs) {
		row, group := linkRow{Slug: slug, URL: s.hosts.LinkURL(page.Account, slug)}, byLink.Row(slug)
		for _, m := range page.Metrics {
			row.Values = append(row.Values, group.Of(m.Name))
		}
		rows = append(rows, row)
	}
	return rows, err
}

func columnsOf(metrics []reports.Metric) []ui.Sortable[linkRow] {
	columns := []ui.Sortable[linkRow]{ui.ByText("link", "Link", func(row linkRow) string { return row.Slug })}
	for i, m := range metrics {
		column := ui.ByNumber(m.Name, m.Label, func(row linkRow) float64 { return row.Values[i].Number() })
		column.Title, column.Lacks = m.About, func(row linkRow) bool { return !row.Values[i].Known }
		columns = append(columns, column)
	}
	return columns
}

func (s *Service) download(v *ui.Visit, page shared) error {
	byLink, name := v.Query("by") == "link", "days"
	if byLink {
		name = "links"
	}
	file, err := s.reports.ExcerptCSV(v.Context(), page.Excerpt, byLink)
	if err != nil {
		return err
	}
	first, last := page.Scope.Window.Dates()
	v.Writer.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%s-%s.csv"`, name, first, last))
	web.Write(v.Writer, http.StatusOK, "text/csv; charset=utf-8", file)
	return nil
}
