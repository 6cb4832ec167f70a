// Package devicenames is the job that finds the marketing names of Android models.
package devicenames

import (
	"context"
	"maps"
	"slices"
	"time"

	"tapline/jobs"
	"tapline/jobs/fetch"
	"tapline/storage"
	"tapline/storage/devicemodels"
	"tapline/storage/retention"
)

const (
	// Yesterday's refresh ended a little after the time at which today's run starts.
	slack      = time.Hour
	dayOld     = retention.Day - slack
	weekOld    = 7*retention.Day - slack
	reportedIn = 400 * retention.Day
	chunkRows  = 500
)

var limits = fetch.Limits{Timeout: 5 * time.Minute, MaxBytes: 64 << 20}

// Job downloads Google Play's list of devices from url, unless that is empty.
func Job(url string) jobs.Job {
	return jobs.Job{
		Name: "device-names", Trigger: jobs.Daily, About: "Finds the marketing names of the models that installs report",
		Run: func(ctx context.Context, step *jobs.Step) error { return run(ctx, step, url) },
	}
}

func run(ctx context.Context, step *jobs.Step, url string) error {
	if url == "" {
		return step.Skip("OFFLINE is set, and DEVICE_LIST_URL is not")
	}
	q := step.Reader(ctx)
	refreshed, err := devicemodels.RefreshedAt(q)
	if err != nil {
		return err
	}
	stored, err := devicemodels.Names(q)
	if err != nil {
		return err
	}
	reported, err := devicemodels.Reported(q, step.Now().Add(-reportedIn))
	if err != nil {
		return err
	}
	lacking := slices.ContainsFunc(reported, func(model string) bool { return stored[model] == "" })
	if age := step.Now().Sub(refreshed); age < dayOld || !lacking && (age < weekOld || len(stored) == 0) {
		return step.Skip("no refresh is due")
	}
	file, err := limits.Get(ctx, url)
	if err != nil {
		return err
	}
	listed, err := readList(file)
	if err != nil {
		return err
	}
	return store(ctx, step, changes(stored, listed, reported))
}

// changes maps each model whose name changes to the new one, or to "" if no
// install reports it any more. A model that Google drops keeps its name.
func changes(stored, listed map[string]string, reported []string) map[string]string {
	changed := map[string]string{}
	for model := range stored {
		changed[model] = ""
	}
	for _, model := range reported {
		delete(changed, model)
		if name := listed[model]; name != "" && name != stored[model] {
			changed[model] = name
		}
	}
	return changed
}

func store(ctx context.Context, step *jobs.Step, changed map[string]string) error {
	for models := range slices.Chunk(slices.Sorted(maps.Keys(changed)), chunkRows) {
		if err := step.Update(ctx, func(tx *storage.Tx) error {
			for _, model := range models {
				if err := devicemodels.Set(tx, model, changed[model]); err != nil {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	step.Count("changed", int64(len(changed)))
	return step.Update(ctx, devicemodels.NoteRefresh)
}
