package jobs

import (
	"errors"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"tapline/storage"
)

var cronParser = cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow)

// Schedule is when a trigger fires. The zero Schedule never does.
type Schedule struct{ cron cron.Schedule }

// ParseSchedule reads a cron expression in UTC, whose sixth, leading field is
// seconds, or the word "off".
func ParseSchedule(expression string) (Schedule, error) {
	if expression == "off" {
		return Schedule{}, nil
	} else if strings.Contains(expression, "TZ=") {
		return Schedule{}, errors.New("a schedule is always in UTC")
	}
	parsed, err := cronParser.Parse("TZ=UTC " + expression)
	// The parser takes a lone comma for an empty list, and Next would then try every second of five years.
	if spec, ok := parsed.(*cron.SpecSchedule); ok && min(spec.Second, spec.Minute, spec.Hour) == 0 {
		err = errors.New("that time never comes")
	} else if err == nil && parsed.Next(time.Unix(0, 0)).IsZero() {
		err = errors.New("that day never comes")
	}
	return Schedule{parsed}, err
}

// newest returns the latest slot in (after, now], or zero if there is none.
func (s Schedule) newest(after, now storage.Time) (slot storage.Time) {
	if s.cron == nil {
		return 0
	}
	// Cron only looks forward. Widening the search keeps it short after a long downtime.
	for back, from := time.Second, now; slot == 0 && from > after; back *= 2 {
		from = max(after, now.Add(-back))
		for next := s.cron.Next(from.UTC()); !next.IsZero() && storage.At(next) <= now; next = s.cron.Next(next) {
			slot = storage.At(next)
		}
	}
	return slot
}
