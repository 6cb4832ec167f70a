package reports

import (
	"net/url"
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage/money"
	"tapline/storage/reports"
)

var campaignsPage = newCellsPage("campaigns")

// shortLabels fit the table, whose first row groups these columns.
var shortLabels = map[string]string{
	"retention_d1": "D1", "retention_d7": "D7", "retention_d30": "D30",
	"revenue_so_far": "Revenue", "roas_d7": "D7", "roas_d30": "D30", "roas_so_far": "So far",
}

type campaigns struct {
	ui.Paged[campaignLine]
	Report   Campaigns
	Total    campaignLine
	Headings []ui.Heading
	Name     string    // of what is open, or ""
	Back     ui.Option // the way to the level above
	Tiles    []campaignTile
	Curve    ui.Curve
	Grid     grid
	GridOf   string

	Undivided          bool // what is open has no parts, so only its total is shown
	HasCosts, Spread   bool
	Cautions, Counted  []string
	Download, AddCosts string
}

type campaignLine struct {
	Name, Under string
	Open, Map   string // paths, or ""
	Payback     Payback
	Reason      string
	Cells       []cell
}

type campaignTile struct {
	Label, Note string
	Value       cell
}

func campaignHeadings(v *ui.Visit, scope Scope) ([]ui.Heading, ui.Order) {
	headings := []ui.Heading{{Name: nameColumn, Label: DimensionName(levelOf(scope))}, {Name: paybackColumn, Label: "Payback"}}
	for _, m := range campaignMetrics {
		h := headingOf(m)
		if short := shortLabels[m.Name]; short != "" {
			h.Label = short
		}
		headings = append(headings, h)
	}
	return headings, v.Headings("sort", "-cost", headings)
}

func (p *pages) showCampaigns(v *ui.Visit, scope Scope) error {
	headings, order := campaignHeadings(v, scope)
	chosen := campaignGridIn(v)
	report, more, err := p.Analytics.Campaigns(v.Context(), v.Account, scope, order, valuesLimit.Most,
		paybackQuestion(scope), chosen.question(scope))
	if err != nil {
		return err
	}
	a, currency := report.Totals.Figures.answer, v.Account.Currency
	page := campaigns{
		Report: report, Headings: headings, Total: presentCampaign(v, report.By, report.Totals), Tiles: campaignTiles(a, currency),
		Curve: paybackCurve(more[0], currency), Grid: gridOf(more[1], currency, chosen.size, chosen.ages), GridOf: chosen.name,
		HasCosts: a.hasCosts() || !a.takesCosts(), Spread: a.costs.spread, Cautions: cautions(a, a.rowLevel(), currency), Counted: countedDays(a),
		Download: v.Path("campaigns", "table.csv") + "?" + v.Without().Encode(), AddCosts: v.Path(costsPage...),
	}
	page.Name, page.Back = whatIsOpen(v, scope)
	lines := make([]campaignLine, len(report.Data))
	for i, row := range report.Data {
		lines[i] = presentCampaign(v, report.By, row)
	}
	if page.Undivided = page.Name != "" && len(lines) == 1 && lines[0].Name == reports.None; page.Undivided {
		page.Cautions = cautions(a, a.levels[len(a.levels)-1], currency)
	}
	page.Paged = ui.PaginateAll(v, lines)
	return v.Render(campaignsPage, "Campaigns", page)
}

// costsPage is where node/costs takes files and mappings.
var costsPage = []string{"costs"}

// whatIsOpen returns the campaign or ad group whose parts are shown, and the way back.
func whatIsOpen(v *ui.Visit, scope Scope) (name string, back ui.Option) {
	campaign, _ := scope.onlyValue(reports.Campaign)
	switch adgroup, _ := scope.onlyValue(reports.Adgroup); levelOf(scope) {
	case reports.Adgroup:
		return campaign, ui.Option{Label: "Campaigns", Value: v.With("campaign", "", "network", "")}
	case reports.Creative:
		return adgroup, ui.Option{Label: campaign, Value: v.With("adgroup", "", "creative", "")}
	}
	return "", back
}

func presentCampaign(v *ui.Visit, by reports.Dimension, row CampaignRow) campaignLine {
	currency := v.Account.Currency
	line := campaignLine{Name: row.Name, Payback: row.Payback, Reason: row.Reason(currency)}
	var under []string
	for _, network := range row.Networks {
		under = append(under, ui.Label(network))
	}
	if row.costName != "" && row.costName != row.Name {
		under = append(under, row.costName)
	}
	line.Under = strings.Join(under, " · ")

	only := func(value string) string { return FilterParameter(reports.Filter{Values: []string{value}}) }
	if row.isOneNetwork {
		line.Open = v.With(string(by), only(row.Name), "network", only(row.Networks[0]))
	} else if by != reports.Creative {
		line.Open = v.With(string(by), only(row.Name))
	}
	if row.Payback == noMatch && row.costName != "" && v.CanEdit() {
		line.Map = v.Path(costsPage...) + "?" + url.Values{"map": {row.costName}, "network": {row.costNetwork}}.Encode()
	}
	for _, m := range campaignMetrics {
		value := row.Figures.value(m)
		if m.Name == "cost" && row.Payback == noCost {
			value.Known = false
		}
		shown := cellOf(value, currency)
		if value.Known && value.Amount >= 1000*money.Unit { // the table has no room for cents
			shown.Text, shown.Title = wholeUnits(currency, value.Amount), shown.Text
		}
		shown.Partly = false // every row lacks the same days, which the table's foot names
		line.Cells = append(line.Cells, shown)
	}
	return line
}

func wholeUnits(currency string, amount money.Amount) string {
	text, _, _ := strings.Cut(ui.Money(currency, amount.Per(int64(money.Unit))*money.Unit), ".")
	return text
}

func campaignTiles(a *Answer, currency string) []campaignTile {
	total := a.Total()
	tile := func(label, metric, note string) campaignTile {
		return campaignTile{label, note, cellOf(total.Of(metric), currency)}
	}
	if !a.hasCosts() {
		return []campaignTile{
			tile("Installs", "installs", "With organic ones"), tile("Payers", "payers", "Who paid in this range"),
			tile("Revenue so far", "revenue_so_far", "From these installs"), tile("Day 7 retention", "retention_d7", "Of mature cohorts"),
		}
	}
	earned := func(metric string) string {
		if value := total.Of(metric); value.Known {
			return cellOf(value, currency).Title
		}
		return "No cost that can count"
	}
	return []campaignTile{
		tile("Cost", "cost", "Of ads in this range"),
		tile("Cost per install", "cpi", countOf(total.Of("cpi").Installs, "paid install")),
		tile("Day 7 ROAS", "roas_d7", earned("roas_d7")), tile("ROAS so far", "roas_so_far", earned("roas_so_far")),
	}
}

func (p *pages) downloadCampaigns(v *ui.Visit, scope Scope) error {
	_, order := campaignHeadings(v, scope)
	report, _, err := p.Analytics.Campaigns(v.Context(), v.Account, scope, order, mostAnswerRows)
	if err != nil {
		return err
	}
	sendCSV(v, string(report.By)+"s", scope.Window, report.CSV())
	return nil
}
