package reports

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/ui"
	"tapline/storage/installs"
)

// A factor this near to 1 is not worth a mention.
const slightFactor = 1.1

// chanceInWords rounds down, so that what fell short of a threshold never reads as the threshold.
func chanceInWords(p float64) string {
	switch percent := math.Floor(100*p + 1e-9); {
	case p > 0.99:
		return "over 99%"
	case percent < 1:
		return "under 1%"
	default:
		return fmt.Sprintf("%.0f%%", percent)
	}
}

// factorInWords is such as ×2.5 or ÷40, and empty if the factor makes no difference.
func factorInWords(factor float64) string {
	sign := "×"
	if 0 < factor && factor < 1 {
		sign, factor = "÷", 1/factor
	}
	switch {
	case factor < slightFactor:
		return ""
	case factor < 9.95:
		return sign + strings.TrimSuffix(fmt.Sprintf("%.1f", factor), ".0")
	}
	return sign + ui.Count(int64(math.Round(factor)))
}

// standing is what a verdict gave one of its two best taps.
func standing(r installs.Ranking, c *installs.Candidate) string {
	switch {
	case r.Odds == nil:
		return fmt.Sprintf("%d points", c.Score)
	case c == r.Best:
		return chanceInWords(r.Probability)
	}
	return chanceInWords(float64(c.Score) / 100)
}

// rankingInWords tells how the fingerprint decided.
func rankingInWords(r installs.Ranking) string {
	if r.Best == nil {
		return fmt.Sprintf("No tap from the same address was a candidate in the %d hours before.", r.WindowHours)
	}
	if r.Odds == nil {
		text := fmt.Sprintf("The best tap from the same address, within %d hours, scored %d", r.WindowHours, r.Best.Score)
		if r.RunnerUp != nil {
			text += fmt.Sprintf(" and the next %d", r.RunnerUp.Score)
		}
		return text + ". This verdict was decided by points: credit took 15, and a lead of 10."
	}
	text := fmt.Sprintf("Of the links tapped from the same address, %s is %s likely to have brought the install",
		r.Best.Slug, standing(r, r.Best))
	if r.RunnerUp != nil {
		text += fmt.Sprintf(", and %s %s", r.RunnerUp.Slug, standing(r, r.RunnerUp))
	}
	return text + fmt.Sprintf(". That none did is %s likely. Credit takes %s, and routing %s.",
		chanceInWords(r.NoTap), chanceInWords(attribution.CreditFrom), chanceInWords(attribution.RouteFrom))
}

// shadowInWords tells what the fingerprint would have said of a proven install.
func shadowInWords(s *installs.Shadow) string {
	switch {
	case s.Probability != nil && s.SameLink:
		return "Not needed. It would have put the same link first, at " + chanceInWords(*s.Probability) + "."
	case s.Probability != nil:
		return "Not needed. It would have put another link first, at " + chanceInWords(*s.Probability) + "."
	case s.Agree:
		return "Not needed. It would have chosen the same tap."
	}
	return "Not needed."
}

// grounds are what the probability of a verdict by fingerprint rests on.
func grounds(install installs.Install) (list []string) {
	d := install.Details
	if d.Odds == nil || d.Best == nil || d.Shadow != nil {
		return nil
	}
	if pro := evidence(install, func(factor float64) bool { return factor > 1 }); pro != "" {
		list = append(list, "For the best tap: "+pro+".")
	}
	if contra := evidence(install, func(factor float64) bool { return factor < 1 }); contra != "" {
		list = append(list, "Against it: "+contra+".")
	}
	if d.Crowd == 0 {
		list = append(list, "No other tap or install was seen at the address.")
	} else {
		list = append(list, fmt.Sprintf("Other taps and installs at the address: %s. "+
			"The more there are, the likelier a tap is someone else's.", ui.Count(d.Crowd)))
	}
	if d.LearnedFrom == 0 {
		return append(list, "The account had no earlier install on this platform, so Tapline's starting rates were used.")
	}
	return append(list, fmt.Sprintf("Earlier installs on this platform that the rates were learned from: %s.",
		ui.Count(d.LearnedFrom)))
}

// evidence lists the best tap's factors of one side, the weightiest first.
func evidence(install installs.Install, onSide func(factor float64) bool) string {
	best := install.Details.Best
	factors := map[string]float64{"it came " + ui.Span(install.CreatedAt.Sub(best.ClickedAt)) + " before": best.Timing}
	for signal, scored := range best.Signals {
		factors[signalInWords(signal, scored.Result)] = scored.Factor
	}
	maps.DeleteFunc(factors, func(_ string, factor float64) bool { return !onSide(factor) || factorInWords(factor) == "" })
	weight := func(fact string) float64 { return math.Abs(math.Log(factors[fact])) }
	facts := slices.SortedFunc(maps.Keys(factors), func(a, b string) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(a, b))
	})
	for i, fact := range facts {
		facts[i] = fact + " (" + factorInWords(factors[fact]) + ")"
	}
	return strings.Join(facts, ", ")
}

func signalInWords(signal string, result installs.Comparison) string {
	name := signalName(signal)
	if !strings.HasPrefix(name, "OS") {
		name = strings.ToLower(name[:1]) + name[1:]
	}
	if result == installs.Missing {
		return "the " + name + " is unknown"
	}
	return "the " + name + " " + strings.ToLower(ui.Label(string(result)))
}
