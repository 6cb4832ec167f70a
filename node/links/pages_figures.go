package links

import "tapline/node/frame/ui"

var figuresPage = newTab("figures")

func (p *pages) showFigures(v *ui.Visit, link shownLink) error {
	within, err := p.reports.Range(v.Query("range"))
	if err != nil {
		return err
	}
	report, err := p.reports.Link(v.Context(), link.Link, within)
	if err != nil {
		return err
	}
	return v.Render(figuresPage, link.Slug, tab{link, report})
}
