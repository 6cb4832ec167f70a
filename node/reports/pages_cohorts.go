package reports

import "tapline/node/frame/ui"

var cohortsPage = newCellsPage("cohorts")

type cohorts struct {
	Cohorts
	Days     []retained
	Grid     grid
	Cautions []string
}

// retained is the tile of one day's retention.
type retained struct {
	Label, Installed string
	Value            cell
}

func (p *pages) showCohorts(v *ui.Visit, scope Scope) error {
	if lacking := scope.NotBy("installs"); lacking != "" {
		return v.Render(unfilteredPage, "Cohorts", lacking)
	}
	report, err := p.Cohorts(v.Context(), v.Account, scope)
	if err != nil {
		return err
	}
	a, currency := report.answer, v.Account.Currency
	page := cohorts{Cohorts: report, Grid: gridOf(a, currency, devicesMetric, weeklyRetention), Cautions: cautions(a, a.rowLevel(), currency)}
	for _, m := range dailyRetention {
		tile := retained{Label: m.Label, Value: cellOf(a.Total().value(m), currency)}
		if d := a.counted[*m.age]; d.count() > 0 {
			tile.Installed = a.Window.daysText(d)
		}
		page.Days = append(page.Days, tile)
	}
	return v.Render(cohortsPage, "Cohorts", page)
}
