package settings

import (
	"errors"

	"tapline/jobs"
)

// Jobs is the schedule.
type Jobs struct {
	HourlyCron string `env:"HOURLY_CRON" default:"7 * * * *" help:"When the hourly jobs run, in UTC. A sixth, leading field is seconds. 'off' never runs them."`
	DailyCron  string `env:"DAILY_CRON" default:"17 3 * * *" help:"When the daily jobs run, written like HOURLY_CRON."`

	Schedules map[string]jobs.Schedule `kong:"-"` // the two, by trigger
}

func (j *Jobs) complete(*Settings) error {
	hourly, badHourly := jobs.ParseSchedule(j.HourlyCron)
	daily, badDaily := jobs.ParseSchedule(j.DailyCron)
	j.Schedules = map[string]jobs.Schedule{jobs.Hourly: hourly, jobs.Daily: daily}
	return errors.Join(
		demand(badHourly == nil, "HOURLY_CRON must be a cron expression such as '7 * * * *', or off: %v", badHourly),
		demand(badDaily == nil, "DAILY_CRON must be a cron expression such as '17 3 * * *', or off: %v", badDaily),
	)
}
