package reports

import (
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// Day is the totals of one of a window's days or hours.
type Day struct {
	Date    string            `json:"date"`
	Devices map[string]Totals `json:"devices"`
}

// Series is a window, day by day and in all, beside its comparison.
type Series struct {
	Days        []Day               `json:"days"`
	Total       Totals              `json:"total"`
	Unconverted []money.Unconverted `json:"unconverted"`

	Previous            *Totals             `json:"previous"`
	PreviousUnconverted []money.Unconverted `json:"previous_unconverted"`
	PreviousPartial     bool                `json:"previous_partial"`
	Changes             map[string]float64  `json:"changes"`
	ChangesOmitToday    bool                `json:"changes_omit_today"`

	scope   Scope
	metrics []Metric
	partial bool
	before  Group // what the changes are from
}

// ask has a pass fill the series in.
func (s *Series) ask(p *pass, scope Scope, list []Metric) {
	s.scope, s.metrics, s.Changes, s.PreviousUnconverted = scope, list, map[string]float64{}, []money.Unconverted{}
	p.ask(func(answers []*Answer) { s.take(answers[0]) },
		Question{Scope: scope, Metrics: s.metrics, By: []reports.Dimension{reports.Device}, OverTime: true})
	previous, compares := scope.Previous()
	if !compares {
		return
	}
	p.ask(func(answers []*Answer) {
		s.Previous, s.PreviousPartial = new(totalsOf(answers[0].Total())), answers[0].Partial
		s.PreviousUnconverted = s.Previous.unconverted()
	}, Question{Scope: previous, Metrics: s.metrics})
	p.then = append(p.then, func(q storage.Querier) error { return s.compare(q, p, previous) })
}

func (s *Series) take(now *Answer) {
	s.Total, s.partial = totalsOf(now.Total()), now.Partial
	s.Unconverted = s.Total.unconverted()
	for _, bucket := range now.Window.buckets {
		s.Days = append(s.Days, Day{bucket, map[string]Totals{}})
	}
	for _, device := range ui.ChartDevices {
		for i, g := range now.Series(device) {
			if g.Figures() != (reports.Figures{}) {
				s.Days[i].Devices[device] = totalsOf(g)
			}
		}
	}
}

// compare sets like against like. A frozen day cannot be cut where today has got to, so then both are left out.
func (s *Series) compare(q storage.Querier, p *pass, previous Scope) error {
	if s.partial || s.PreviousPartial {
		return nil
	}
	now, before := s.Total.Group, s.Previous.Group
	if from, _, isCut := previous.Window.cutDay(); isCut {
		frozen, err := reports.IsFrozen(q, p.account.ID, from)
		if s.ChangesOmitToday = frozen; err != nil {
			return err
		}
	}
	if whole, current := len(previous.Window.buckets)-1, s.scope; s.ChangesOmitToday && whole == 0 {
		s.ChangesOmitToday, s.PreviousPartial = false, true
		return nil
	} else if s.ChangesOmitToday {
		current.Window, previous.Window = current.Window.first(whole), previous.Window.first(whole)
		answers, _, err := p.Analytics.AskIn(q, p.account, []Question{
			{Scope: current, Metrics: s.metrics}, {Scope: previous, Metrics: s.metrics},
		})
		if err != nil {
			return err
		}
		now, before = answers[0].Total(), answers[1].Total()
	}
	s.takeChanges(now, before)
	return nil
}

func (s *Series) takeChanges(now, before Group) {
	s.before = before
	for _, m := range s.metrics {
		short := m.Kind == Money && len(s.Unconverted)+len(s.PreviousUnconverted) > 0
		if change := now.Of(m.Name).ChangeFrom(before.Of(m.Name)); change != nil && !short {
			s.Changes[m.Name] = *change
		}
	}
}
