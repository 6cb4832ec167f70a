package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

// campaignLevels are what a row can be. Keeping one value of a level opens it into the next.
var campaignLevels = []reports.Dimension{reports.Campaign, reports.Adgroup, reports.Creative}

var campaignMetrics = slices.Concat(
	Metrics("cost", "clicks", "installs", "cpi", "trials", "payers", "retention_d1", "retention_d7", "retention_d30"),
	[]Metric{
		revenueBy(soFar.last).named("revenue_so_far", "Revenue so far", "The net revenue of the range's first installs until now."),
		roasBy(7), roasBy(30),
		roasBy(soFar.last).named("roas_so_far", "ROAS so far", "The revenue_so_far of paid installs, divided by the cost."),
	},
)

// Campaigns is what each campaign cost and earned.
type Campaigns struct {
	Scope
	By        reports.Dimension `json:"by" match:"campaign|adgroup|creative" jsonschema:"What a row is: the first not filtered to one value."`
	Currency  string            `json:"currency" jsonschema:"The account's currency, which all amounts are in."`
	Truncated bool              `json:"truncated" jsonschema:"Whether there are more rows than limit."`
	Data      []CampaignRow     `json:"data" jsonschema:"The rows, by default those that cost most first."`
	Totals    CampaignRow       `json:"totals" jsonschema:"All rows together. Its cpi, ROAS and payback count only paid installs."`
	Cohorts   []Cohort          `json:"cohorts,omitempty" jsonschema:"Which days count for each metric that follows installs by age."`
}

// CampaignRow is a campaign, an ad group or a creative.
type CampaignRow struct {
	Name     string          `json:"name" jsonschema:"The campaign, ad group or creative. Empty in the totals."`
	Networks []string        `json:"networks" jsonschema:"Where it ran, or has a cost. A name that networks share has a row on each."`
	Payback  Payback         `json:"payback" jsonschema:"Whether its cost has come back from the installs of the window."`
	Figures  CampaignFigures `json:"figures" jsonschema:"Its metrics."`
	LeftOut  []MetricLeftOut `json:"left_out,omitempty" jsonschema:"What they do not count."`

	isOneNetwork bool   // another row has the same name
	costNetwork  string // and costName are as its costs have them
	costName     string
}

// CampaignFigures are the metrics of a CampaignRow.
type CampaignFigures struct{ Row }

func levelOf(scope Scope) reports.Dimension {
	for _, d := range campaignLevels {
		if _, narrowed := scope.onlyValue(d); !narrowed {
			return d
		}
	}
	return reports.Creative
}

func (s Scope) onlyValue(d reports.Dimension) (string, bool) {
	for _, f := range s.Filters {
		if f.Dimension == d && !f.Exclude && len(f.Values) == 1 {
			return f.Values[0], true
		}
	}
	return "", false
}

// Campaigns returns up to limit rows, and the answers to more questions from the same pass.
func (a *Analytics) Campaigns(
	ctx context.Context, account accounts.Account, scope Scope, order ui.Order, limit int, more ...Question,
) (c Campaigns, others []*Answer, err error) {
	scope.Window.Comparison = nil
	c = Campaigns{Scope: scope, By: levelOf(scope), Currency: account.Currency}
	questions := []Question{{Scope: scope, Metrics: campaignMetrics, By: []reports.Dimension{c.By}}}
	if c.By == reports.Campaign {
		questions = append(questions, Question{Scope: scope, Metrics: Metrics("cost", "clicks", "installs"), By: byNetwork})
	}
	var answers []*Answer
	var groups []Group
	networks := map[string][]string{}
	if err := a.turns.View(ctx, func(q storage.Querier) (err error) {
		if answers, _, err = a.AskIn(q, account, slices.Concat(questions, more)); err != nil {
			return err
		}
		if groups = answers[0].Rows(ui.Order{}); c.By == reports.Campaign {
			networks = networksByName(answers[1])
			groups, err = a.splitShared(q, account, answers[0], groups)
		}
		return err
	}); err != nil {
		return c, nil, err
	}
	whole := answers[0]
	groups = sortCampaigns(groups, networks, order)
	c.Window.Partial, c.Cohorts, c.Truncated, c.Data = whole.Partial, whole.Cohorts(), len(groups) > limit, []CampaignRow{}
	for _, g := range groups[:min(len(groups), limit)] {
		c.Data = append(c.Data, campaignRow(g, networks))
	}
	c.Totals = campaignRow(whole.Total(), nil)
	return c, answers[len(questions):], nil
}

var byNetwork = []reports.Dimension{reports.Campaign, reports.Network}

// splitShared replaces each name that several networks share with a group for each network. Few accounts have one.
func (a *Analytics) splitShared(q storage.Querier, account accounts.Account, whole *Answer, groups []Group) ([]Group, error) {
	shared := slices.DeleteFunc(slices.Sorted(maps.Keys(whole.costs.campaigns)), func(name string) bool { return !whole.costs.isShared(name) })
	if len(shared) == 0 {
		return groups, nil
	}
	question := Question{Scope: whole.Only(reports.Campaign, shared...), Metrics: campaignMetrics, By: byNetwork}
	answers, _, err := a.AskIn(q, account, []Question{question})
	if err != nil {
		return nil, err
	}
	return append(answers[0].Rows(ui.Order{}), slices.DeleteFunc(groups, func(g Group) bool { return whole.costs.isShared(g.Values[0]) })...), nil
}

func networksByName(traffic *Answer) map[string][]string {
	networks := map[string][]string{}
	for _, g := range traffic.Rows(ui.Order{}) {
		if name, network := g.Values[0], g.Values[1]; network != reports.None && network != reports.Organic {
			networks[name] = append(networks[name], network)
		}
	}
	return networks
}

func networksOf(g Group, networks map[string][]string) []string {
	if len(g.Values) != 1 {
		return append([]string{}, g.Values[min(1, len(g.Values)):]...)
	}
	return append([]string{}, networks[g.Values[0]]...)
}

func campaignRow(g Group, networks map[string][]string) CampaignRow {
	row := CampaignRow{
		Networks: networksOf(g, networks), Payback: paybackOf(g), Figures: CampaignFigures{Row{Group: g}}, LeftOut: g.leftOut(),
		isOneNetwork: len(g.Values) > 1,
	}
	if len(g.Values) == 0 {
		return row
	}
	row.Name = g.Values[0]
	if paid := g.answer.costs.campaigns[row.Name]; paid != nil && g.answer.By[0] == reports.Campaign {
		if row.costNetwork = slices.Min(slices.Collect(maps.Keys(paid.costs))); row.isOneNetwork {
			row.costNetwork = g.Values[1]
		}
		if cost := paid.costs[row.costNetwork]; cost != nil {
			row.costName = cost.name
		}
	}
	return row
}

// The columns of a CampaignRow that are no metric.
const (
	nameColumn    = "name"
	networkColumn = "networks"
	paybackColumn = "payback"
)

func campaignColumns() []string {
	return append([]string{nameColumn, networkColumn, paybackColumn}, namesOf(campaignMetrics)...)
}

func sortCampaigns(groups []Group, networks map[string][]string, order ui.Order) []Group {
	if order.By == nameColumn && len(groups) > 0 {
		order.By = string(groups[0].answer.By[0])
	}
	sortGroups(groups, order)
	compare := map[string]func(a, b Group) int{
		paybackColumn: func(a, b Group) int {
			return cmp.Compare(slices.Index(paybacks, paybackOf(a)), slices.Index(paybacks, paybackOf(b)))
		},
		networkColumn: func(a, b Group) int { return slices.Compare(networksOf(a, networks), networksOf(b, networks)) },
	}[order.By]
	if compare != nil {
		slices.SortStableFunc(groups, func(a, b Group) int {
			if order.Descending {
				a, b = b, a
			}
			return compare(a, b)
		})
	}
	return groups
}

// CSV is the rows as a file.
func (c Campaigns) CSV() []byte {
	p := Period{Totals: c.Totals.Figures.Row}
	for _, row := range c.Data {
		figures := row.Figures.Row
		figures.Values = []string{row.Name, strings.Join(row.Networks, " "), string(row.Payback)}
		figures.names = []string{nameColumn, networkColumn, paybackColumn}
		p.Data = append(p.Data, figures)
	}
	names := campaignColumns()
	names[0] = string(c.By)
	return p.sheet(names, c.Currency)
}
