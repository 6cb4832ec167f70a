package linkpages

import "tapline/node/dashboard/ui"

var figuresPage = newTab("figures")

func showFigures(v *ui.Visit, link Link) error {
	within, err := v.Frame.Reports.Range(v.Query("range"))
	if err != nil {
		return err
	}
	report, err := v.Frame.Reports.Link(v.Context(), link.Link, within)
	if err != nil {
		return err
	}
	return v.Render(figuresPage, link.Slug, tab{link, report})
}
