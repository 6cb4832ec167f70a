package ingest

import (
	"context"
	"maps"
	"slices"
	"time"

	"tapline/jobs"
	"tapline/jobs/fetch"
	"tapline/node/decisions/devices"
	"tapline/storage"
	"tapline/storage/installs"
	"tapline/storage/retention"
)

const (
	// Yesterday's refresh ended a little after the time at which today's run starts.
	refreshSlack   = time.Hour
	dayOld         = retention.Day - refreshSlack
	weekOld        = 7*retention.Day - refreshSlack
	reportedIn     = 400 * retention.Day
	deviceNameRows = 500
)

var deviceListLimits = fetch.Limits{Timeout: 5 * time.Minute, MaxBytes: 64 << 20}

// deviceNamesJob downloads Google Play's list of devices from url, unless that is empty.
func deviceNamesJob(url string) jobs.Job {
	return jobs.Job{
		Name: "device-names", Trigger: jobs.Daily,
		About: "Finds the marketing names of the models that installs report",
		Run:   func(ctx context.Context, step *jobs.Step) error { return refreshDeviceNames(ctx, step, url) },
	}
}

func refreshDeviceNames(ctx context.Context, step *jobs.Step, url string) error {
	if url == "" {
		return step.Skip("OFFLINE is set, and DEVICE_LIST_URL is not")
	}
	q := step.Reader(ctx)
	refreshed, err := installs.ModelsRefreshedAt(q)
	if err != nil {
		return err
	}
	stored, err := installs.ModelNames(q)
	if err != nil {
		return err
	}
	reported, err := installs.ReportedModels(q, step.Now().Add(-reportedIn))
	if err != nil {
		return err
	}
	lacking := slices.ContainsFunc(reported, func(model string) bool { return stored[model] == "" })
	if age := step.Now().Sub(refreshed); age < dayOld || !lacking && (age < weekOld || len(stored) == 0) {
		return step.Skip("no refresh is due")
	}
	file, err := deviceListLimits.Get(ctx, url)
	if err != nil {
		return err
	}
	listed, err := devices.ReadGoogleList(file)
	if err != nil {
		return err
	}
	return storeDeviceNames(ctx, step, changedDeviceNames(stored, listed, reported))
}

// changedDeviceNames maps each model whose name changes to the new one, or to "" if no
// install reports it any more. A model that Google drops keeps its name.
func changedDeviceNames(stored, listed map[string]string, reported []string) map[string]string {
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

func storeDeviceNames(ctx context.Context, step *jobs.Step, changed map[string]string) error {
	for models := range slices.Chunk(slices.Sorted(maps.Keys(changed)), deviceNameRows) {
		if err := step.Update(ctx, func(tx *storage.Tx) error {
			for _, model := range models {
				if err := installs.SetModelName(tx, model, changed[model]); err != nil {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	step.Count("changed", int64(len(changed)))
	return step.Update(ctx, installs.NoteModelsRefresh)
}
