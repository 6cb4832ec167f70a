package reports

import (
	"fmt"
	"math"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/money"
)

var (
	paybackDays = []int{0, 1, 2, 3, 5, 7, 10, 14, 21, 30, 45, 60, 90}
	gridDays    = []int{1, 3, 7, 14, 30, 60}
)

// In a longer range, the grid and the curve take installs by the week.
const mostDailyRows, mostDailyCohorts = 14, 120

// campaignGrid is a choice of what the cohort grid shows.
type campaignGrid struct {
	name string
	size Metric
	ages []Metric
}

func campaignGridIn(v *ui.Visit) campaignGrid {
	g, at := campaignGrid{name: "retention", size: devicesMetric}, retentionOn
	if v.Query("grid") == "roas" {
		g, at = campaignGrid{name: "roas", size: Metrics("cost")[0]}, roasBy
	}
	for _, day := range gridDays {
		m := at(day)
		g.ages = append(g.ages, m.named(m.Name, fmt.Sprint("D", day), m.About))
	}
	return g
}

func (g campaignGrid) question(scope Scope) Question {
	return Question{
		Scope: scope, Metrics: append([]Metric{g.size}, g.ages...), OverTime: true, ByWeek: len(scope.Window.buckets) > mostDailyRows,
	}
}

func paybackQuestion(scope Scope) Question {
	question := Question{Scope: scope, OverTime: true, ByWeek: len(scope.Window.buckets) > mostDailyCohorts}
	question.Metrics = []Metric{roasBy(soFar.last), revenueBy(soFar.last)}
	for _, day := range paybackDays {
		question.Metrics = append(question.Metrics, roasBy(day), revenueBy(day))
	}
	return question
}

// paybackCurve follows one set of cohorts, so that it is a running total: the oldest that hold half of the cost, for as
// long as they are all mature. With no cost it draws the revenue of an install, and the oldest half are by installs.
func paybackCurve(a *Answer, currency string) ui.Curve {
	hasCost, metric := a.Total().value(roasBy(soFar.last)).Known, revenueBy
	weight := func(v Value) int64 { return v.Installs }
	if hasCost {
		metric, weight = roasBy, func(v Value) int64 { return int64(v.Spent) }
	}
	var cohorts []Group
	var followed []int
	for i, day := range paybackDays {
		m := metric(day)
		mature := slices.DeleteFunc(a.Series(), func(g Group) bool { return g.value(m).LeftOut.Days > 0 })
		held := weight(addUp(mature, m))
		if held > 0 && (cohorts == nil || held >= weight(a.Total().value(metric(soFar.last)))-held) {
			cohorts, followed = mature, paybackDays[:i+1]
		}
	}
	var points []ui.CurvePoint
	for _, day := range followed {
		point := paybackPoint(addUp(cohorts, metric(day)), hasCost, currency)
		point.X, point.Name = float64(day), fmt.Sprint("Day ", day)
		point.Readings = append(point.Readings, a.Window.daysText(days{cohorts[0].days.first, cohorts[len(cohorts)-1].days.end}))
		points = append(points, point)
	}
	if hasCost {
		return ui.NewCurve(points, []string{"Revenue", "Cost", "Installs of"}, 1, func(y float64) string { return fmt.Sprintf("%g×", y) })
	}
	return ui.NewCurve(points, []string{"Revenue", "Installs of"}, 0, func(y float64) string {
		return ui.Money(currency, money.Amount(math.Round(y*float64(money.Unit))))
	})
}

// addUp adds what is behind a cohort's revenue or ROAS.
func addUp(cohorts []Group, m Metric) (sum Value) {
	for _, g := range cohorts {
		v := g.value(m)
		sum.Amount, sum.Installs = sum.Amount.Plus(v.Amount), sum.Installs+v.Installs
		sum.Earned, sum.Spent = sum.Earned.Plus(v.Earned), sum.Spent.Plus(v.Spent)
	}
	return sum
}

func paybackPoint(sum Value, hasCost bool, currency string) ui.CurvePoint {
	if hasCost {
		roas := multipleOf(sum.Earned, sum.Spent)
		return ui.CurvePoint{Y: roas, Readings: []string{multipleText(roas), ui.Money(currency, sum.Earned), ui.Money(currency, sum.Spent)}}
	}
	each := sum.Amount.Per(sum.Installs)
	return ui.CurvePoint{Y: ui.Units(each), Readings: []string{ui.Money(currency, each), ui.Money(currency, sum.Amount)}}
}
