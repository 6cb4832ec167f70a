package jobs

import (
	"testing"
	"time"

	"tapline/storage"
)

func FuzzAScheduleIsRefusedOrFiresWhenItSays(f *testing.F) {
	for _, line := range []string{"7 * * * *", "*/5 0 3 ? JAN-mar mon,5", "0 0 29 2 *", "0 0 30 2 *", ", * * * * *", "off"} {
		f.Add(line, uint32(1_800_000_000))
	}
	f.Fuzz(func(t *testing.T, line string, seconds uint32) {
		schedule, err := ParseSchedule(line)
		if err != nil || line == "off" {
			return
		}
		from := time.Unix(int64(seconds%3_000_000_000), 0) // 2100 has no 29 February
		after, next := storage.At(from), storage.At(schedule.cron.Next(from))
		if next <= after || schedule.newest(after, next) != next || schedule.newest(after, next-1) != 0 {
			t.Errorf("after %s comes %s, and the newest slot then is %s", after, next, schedule.newest(after, next))
		}
	})
}
