package jobs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// List is every job of a node.
type List []Job

// Add puts jobs in their stages. Call it before the node serves.
func (l *List) Add(jobs ...Job) {
	for _, job := range jobs {
		if job.Trigger != Hourly && job.Trigger != Daily || job.Name == Hourly || job.Name == Daily || len(l.Of(job.Name)) > 0 {
			panic("job " + job.Name + " needs a trigger, and a name of its own")
		}
		*l = append(*l, job)
	}
	slices.SortStableFunc(*l, func(a, b Job) int { return cmp.Compare(a.Stage, b.Stage) })
}

// Of returns what a trigger runs, in order. A job's name selects that job.
func (l List) Of(trigger string) List {
	matching := func(match func(Job) bool) List {
		return slices.DeleteFunc(slices.Clone(l), func(job Job) bool { return !match(job) })
	}
	own := matching(func(job Job) bool { return job.Trigger == trigger || job.Name == trigger })
	if trigger == Daily {
		return append(l.Of(Hourly), own...)
	}
	return own
}

// Check returns an error unless trigger is one, or names a job.
func (l List) Check(trigger string) error {
	names := []string{Hourly, Daily}
	for _, job := range l.Of(Daily) {
		names = append(names, job.Name)
	}
	if !slices.Contains(names, trigger) {
		return fmt.Errorf("there is no trigger or job %q: choose from %s", trigger, strings.Join(names, ", "))
	}
	return nil
}
