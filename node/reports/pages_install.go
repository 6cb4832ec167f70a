package reports

import (
	"cmp"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

func onInstall(handle func(*ui.Visit, installs.Install) error) ui.Handler {
	return func(v *ui.Visit) error {
		install, err := installs.ByID(v.DB(), v.Account.ID, v.Param("install"))
		if err != nil {
			return err
		}
		return handle(v, install)
	}
}

type installDetail struct {
	installs.Install
	Why         Explanation
	Tap         *clicks.Linked // that it holds, or was routed by
	Comparisons []comparison
	Activity    reports.Activity
	Credit      string
}

// comparison is a tap as the verdict scored it.
type comparison struct {
	Title, Standing string
	*installs.Candidate
	Rows []comparedSignal
}

func (p *pages) showInstall(v *ui.Visit, install installs.Install) (err error) {
	d := installDetail{Install: install, Credit: p.geoCredit()}
	if d.Why, err = p.Explain(v.Context(), install); err != nil {
		return err
	}
	if d.Tap, err = tapByID(v, string(cmp.Or(install.MatchedClickID, install.RoutingClickID))); err != nil {
		return err
	}
	scored := []comparison{
		{Title: "The best tap", Candidate: install.Details.Best},
		{Title: "The runner-up", Candidate: install.Details.RunnerUp},
	}
	if install.Details.SignalCheck != nil {
		scored = []comparison{{Title: "The proven tap, as the fingerprint sees it", Candidate: install.Details.SignalCheck}}
	}
	for _, c := range scored {
		if c.Candidate == nil {
			continue
		}
		tap, err := tapByID(v, c.ClickID)
		if err != nil {
			return err
		}
		if install.Details.SignalCheck == nil {
			c.Standing = standing(install.Details.Ranking, c.Candidate)
		}
		c.Rows = compareSignals(v, install, tap, c.Signals)
		d.Comparisons = append(d.Comparisons, c)
	}
	if d.Activity, err = reports.ActivityOfInstall(v.DB(), v.Account.ID, install.ID); err != nil {
		return err
	}
	return v.Render(installPage, "Install", d)
}

func tapByID(v *ui.Visit, id string) (*clicks.Linked, error) {
	return storage.Optional(clicks.ByID(v.DB(), v.Account.ID, id))
}
