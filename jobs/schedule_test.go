package jobs

import (
	"testing"

	"tapline/storage"
)

func TestTheNewestSlot(t *testing.T) {
	at := func(text string) storage.Time {
		parsed, _ := storage.ParseTime(text) // zero for ""
		return parsed
	}
	for _, c := range []struct{ cron, after, now, want string }{
		{"7 * * * *", "2027-01-15T08:00", "2027-01-15T08:06:59.999Z", ""},
		{"7 * * * *", "2027-01-15T08:00", "2027-01-15T08:07", "2027-01-15T08:07"},
		{"7 * * * *", "2027-01-15T08:07", "2027-01-15T09:06", ""},
		{"17 3 * * *", "2026-01-01", "2027-01-15T03:16", "2027-01-14T03:17"},
		{"*/2 * * * * *", "2017-01-01", "2027-01-15T08:00:05.500Z", "2027-01-15T08:00:04"},
		{"off", "2017-01-01", "2027-01-15", ""},
	} {
		schedule, err := ParseSchedule(c.cron)
		if got := schedule.newest(at(c.after), at(c.now)); err != nil || got != at(c.want) {
			t.Errorf("%+v: got %s (%v)", c, got, err)
		}
	}
}
