package reports

import (
	"fmt"

	"tapline/node/frame/ui"
)

// Payback says whether what was spent in a range has come back from the installs of that range.
type Payback string

// Each rests on money that has come in, and never on a forecast.
const (
	paidBack   Payback = "paid_back"
	notYet     Payback = "not_yet"
	tooEarly   Payback = "too_early"
	noMatch    Payback = "no_match"
	cannotTell Payback = "cannot_tell"
	noCost     Payback = "no_cost"
)

var paybacks = []Payback{paidBack, notYet, tooEarly, noMatch, cannotTell, noCost}

// paybackOf takes a group of campaignMetrics.
func paybackOf(g Group) Payback {
	cost, payback := g.Of("cost"), g.Of("roas_so_far")
	switch {
	case !cost.Known || cost.LeftOut.lacksAmounts():
		return cannotTell
	case cost.Amount <= 0:
		return noCost
	case !payback.Known:
		return cannotTell
	case g.Of("clicks").Count+g.Of("installs").Count == 0 && payback.Earned == 0:
		return noMatch
	case payback.Earned >= cost.Amount:
		return paidBack
	case payback.LeftOut.lacksAmounts() || payback.Spent < cost.Amount: // the installs of some days are no longer kept
		return cannotTell
	case g.Of("roas_d7").Spent < payback.Spent/2:
		return tooEarly
	}
	return notYet
}

// Label is it as people read it.
func (v Payback) Label() string { return ui.Label(string(v)) }

// Tone is the class of its badge.
func (v Payback) Tone() string {
	return map[Payback]string{paidBack: "good", notYet: "warn", noMatch: "bad"}[v]
}

// Reason gives the figures behind the row's Payback.
func (r CampaignRow) Reason(currency string) string {
	payback := r.Figures.Of("roas_so_far")
	earned := fmt.Sprintf("Paid installs have brought %s so far, for %s spent.",
		ui.Money(currency, payback.Earned), ui.Money(currency, r.Figures.Of("cost").Amount))
	switch words := payback.LeftOut.Words(currency); {
	case r.Payback == noCost:
		return "There is no cost for it in this range."
	case r.Payback == noMatch:
		return "It has a cost, but no click or install has its name."
	case r.Payback == cannotTell && words != "":
		return "The figures leave out " + words + "."
	case r.Payback == cannotTell && payback.LeftOut.Days > 0:
		return "Some of its cost was for installs that are no longer kept. Choose a later range."
	case r.Payback == cannotTell:
		return "Its cost cannot be set against its installs in this range, with these filters."
	case r.Payback == tooEarly:
		return earned + " Most of that was spent on installs that have not finished day 7."
	}
	return earned
}
