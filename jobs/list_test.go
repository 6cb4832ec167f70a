package jobs_test

import (
	"slices"
	"testing"

	"tapline/jobs"
)

func TestJobsRunByStageHoweverTheyAreAdded(t *testing.T) {
	added := []jobs.Job{
		{Name: "rollups", Trigger: jobs.Hourly, Stage: jobs.Early},
		{Name: "exports", Trigger: jobs.Hourly},
		{Name: "rates", Trigger: jobs.Daily, Stage: jobs.Early},
		{Name: "expiry", Trigger: jobs.Daily},
		{Name: "sweep", Trigger: jobs.Daily, Stage: jobs.Sweep},
		{Name: "verify", Trigger: jobs.Daily, Stage: jobs.AfterSweep},
	}
	var list jobs.List
	for _, job := range slices.Backward(added) {
		list.Add(job)
	}
	if daily := list.Of(jobs.Daily); !slices.EqualFunc(daily, added, func(a, b jobs.Job) bool { return a.Name == b.Name }) {
		t.Errorf("the daily run is %+v", daily)
	}
}
