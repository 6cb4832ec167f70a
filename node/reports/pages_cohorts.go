package reports

import (
	"math"

	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

var cohortsPage = newPage("cohorts")

type cohorts struct {
	Cohorts
	Platforms []string
}

// Heat is from 0 to 5, against the best week.
func (c cohorts) Heat(r Ratio) int {
	best := 1.0
	for _, week := range c.Weeks {
		for _, active := range week.Active {
			best = max(best, active.Percent())
		}
	}
	return int(math.Ceil(5 * r.Percent() / best))
}

func (p *pages) showCohorts(v *ui.Visit) error {
	filter := reports.CohortFilter{Link: v.Query("link"), Campaign: v.Query("campaign"), Platform: v.Query("platform")}
	report, err := p.Cohorts(v.Context(), v.Account.ID, CohortDays, filter)
	if err != nil {
		return err
	}
	return v.Render(cohortsPage, "Cohorts", cohorts{report, platforms})
}
