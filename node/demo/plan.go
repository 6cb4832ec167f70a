package demo

import (
	"math"
	"time"

	"tapline/storage"
)

// One transaction holds about this many taps, with their installs and events, so that
// real writes wait little and a busy machine still meets the command's deadline.
const tapsPerChunk = 200

// From Sunday, and from midnight UTC.
var (
	weekdayRhythm = [7]float64{1.25, 0.9, 0.85, 0.88, 0.95, 1.05, 1.35}
	hourRhythm    = [24]float64{5, 4, 3, 3, 3, 4, 6, 8, 9, 9, 10, 11, 13, 12, 12, 12, 13, 15, 17, 18, 17, 13, 9, 7}
)

// span is some taps within one hour.
type span struct {
	From storage.Time
	Taps int
	Part float64 // of the history that lies before it
}

// plan spreads exactly taps over the hours before end, and cuts them into chunks.
func plan(taps, days int, end storage.Time) (chunks [][]span) {
	hours := make([]span, 24*days)
	sums := make([]float64, len(hours)+1)
	for i := range hours {
		hours[i] = span{From: end.Add(time.Duration(i-len(hours)) * time.Hour), Part: float64(i) / float64(len(hours))}
		sums[i+1] = sums[i] + busyness(hours[i])
	}
	before := func(i int) int { return int(math.Round(float64(taps) * sums[i] / sums[len(hours)])) }
	room := 0
	for i, hour := range hours {
		for left := before(i+1) - before(i); left > 0; left -= hour.Taps {
			if room == 0 {
				chunks, room = append(chunks, nil), tapsPerChunk
			}
			hour.Taps = min(left, room)
			room -= hour.Taps
			chunks[len(chunks)-1] = append(chunks[len(chunks)-1], hour)
		}
	}
	return chunks
}

// busyness grows over the history, and with the campaigns that run.
func busyness(hour span) float64 {
	running := 0
	for i := range campaigns {
		if campaigns[i].value.runsAt(hour.Part) {
			running += campaigns[i].weight
		}
	}
	at := hour.From.UTC()
	day := float64(at.YearDay())
	wobble := 1 + 0.06*math.Sin(2.3*day) + 0.04*math.Sin(day*day)
	return float64(running) * (1 + 0.3*hour.Part) * wobble * weekdayRhythm[at.Weekday()] * hourRhythm[at.Hour()]
}

func (c *campaign) runsAt(part float64) bool { return c.from <= part && part < c.until }
