package alerts

import (
	"fmt"
	"math"

	"tapline/node/decisions/anomaly"
	"tapline/node/frame/ui"
	"tapline/storage/alerts"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// level is a figure that is held against its usual range.
type level struct {
	kind   alerts.Kind
	name   string
	metric reports.Metric
	of     func(reports.Figures) anomaly.Amount
	show   func(float64) string
}

var installLevel = level{
	kind: alerts.Installs, name: "Installs", metric: reports.InstallCount,
	of: func(f reports.Figures) anomaly.Amount {
		return anomaly.Amount{Value: float64(f.Installs), Events: float64(f.Installs)}
	},
	show: count,
}

func count(n float64) string { return ui.Count(int64(math.Round(n))) }

func revenueLevel(currency string) level {
	return level{
		kind: alerts.Revenue, name: "Revenue", metric: reports.Revenue,
		of: func(f reports.Figures) anomaly.Amount {
			return anomaly.Amount{Value: ui.Units(f.Revenue), Events: float64(f.Purchases)}
		},
		show: func(n float64) string { return ui.Money(currency, money.Amount(n*float64(money.Unit))) },
	}
}

// checkLevel takes how many of each day's events the figure leaves out.
func (f figures) checkLevel(l level, result reports.Result, leftOut map[int]float64) error {
	if !f.settings.Watches(l.kind) {
		return nil
	}
	days, lately := f.series(l, result, leftOut)
	found, sudden := anomaly.Level(days, lately)
	judged := found.State != anomaly.TooLittle
	for _, way := range []finding{
		{alerts.Alert{Subject: "fell"}, found.State == anomaly.Fell, found.State == anomaly.Usual || judged && found.Now > found.Usual},
		{alerts.Alert{Subject: "rose"}, found.State == anomaly.Rose, found.State == anomaly.Usual || judged && found.Now < found.Usual},
	} {
		way.Kind = l.kind
		if way.bad && !f.isOpen(way) {
			if err := f.describe(&way.Alert, l, days, found, sudden); err != nil {
				return err
			}
		}
		f.findings = append(f.findings, way)
	}
	return nil
}

func (f figures) series(l level, result reports.Result, leftOut map[int]float64) (days, lately []anomaly.Amount) {
	days, lately = make([]anomaly.Amount, anomaly.Days), make([]anomaly.Amount, anomaly.Days)
	for key, group := range result.Groups {
		back, late := f.edges.day(key.Bucket)
		amount := l.of(group)
		days[back].Value, days[back].Events = days[back].Value+amount.Value, days[back].Events+amount.Events
		if late {
			lately[back] = amount
		}
	}
	for back, known := range f.known(result, func(a alerts.Alert) bool { return a.Kind == l.kind }) {
		known = known && leftOut[back] <= mostUnconverted*days[back].Events
		days[back].Known, lately[back].Known = known, known
	}
	return days, lately
}

func (f figures) describe(a *alerts.Alert, l level, days []anomaly.Amount, found anomaly.Finding, sudden bool) error {
	hours := 24
	if sudden {
		hours = fewHours
	}
	title := fmt.Sprintf("%s %s from %s to %s in %d hours", l.name, a.Subject, l.show(found.Usual), l.show(found.Now), hours)
	detail := fmt.Sprintf("The usual range for these %d hours of the week is %s to %s.", hours, l.show(found.Low), l.show(found.High))
	dimension, cause, err := f.explain(l, days, found.Usual, sudden)
	if dimension == "" {
		detail += " No one platform, campaign, source or country explains it."
	} else {
		where := place(dimension, cause.Value)
		title += ", mostly " + where
		detail += fmt.Sprintf(" %s of the change is %s, which went from %s to %s.",
			percent(cause.Share), where, l.show(cause.Usual), l.show(cause.Now))
	}
	a.Title, a.Detail = text("%s", title), text("%s", detail)
	return err
}
