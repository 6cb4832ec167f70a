package demo

import (
	"math"
	"time"

	"tapline/storage"
)

const day = 24 * time.Hour

// One transaction holds about this many taps, with their installs and events, so that
// real writes wait little and a busy machine still meets the command's deadline.
const tapsPerChunk = 200

// From Sunday, and from midnight UTC.
var (
	weekdayRhythm = [7]float64{1.25, 1.05, 0.95, 0.92, 0.9, 0.88, 1.05}
	hourRhythm    = [24]float64{5, 4, 3, 3, 3, 4, 6, 8, 9, 9, 10, 11, 13, 12, 12, 12, 13, 15, 17, 18, 17, 13, 9, 7}
)

// calendar places the story, whose dates are days before the end of a history of the usual length.
// A shorter history tells it faster, and a longer one begins with the campaigns that always run.
type calendar struct {
	End  storage.Time
	Days int
}

func (c calendar) start() storage.Time { return c.End.Add(-time.Duration(c.Days) * day) }

func (c calendar) ago(days float64) storage.Time {
	return c.End.Add(-time.Duration(days * float64(day) * min(1, float64(c.Days)/UsualDays)))
}

func (c calendar) launchOf(ran *campaign) storage.Time {
	if ran.from == 0 {
		return c.start()
	}
	return c.ago(ran.from)
}

func (c calendar) runs(ran *campaign, at storage.Time) bool {
	return c.launchOf(ran) <= at && at < c.ago(ran.until)
}

// running is the weight of the links that are tapped at a time.
func (c calendar) running(at storage.Time) (weight float64) {
	for i := range campaigns {
		if c.runs(&campaigns[i].value, at) {
			weight += float64(campaigns[i].weight)
		}
	}
	return weight
}

// span is some taps within one hour.
type span struct {
	From storage.Time
	Taps int
}

// plan spreads exactly taps over the hours, and cuts them into chunks.
func (c calendar) plan(taps int) (chunks [][]span) {
	hours := make([]span, 24*c.Days)
	sums := make([]float64, len(hours)+1)
	for i := range hours {
		hours[i].From = c.start().Add(time.Duration(i) * time.Hour)
		growth := 1 + 0.5*float64(i)/float64(len(hours))
		sums[i+1] = sums[i] + growth*c.running(hours[i].From)*rhythm(hours[i].From.UTC())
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

func rhythm(at time.Time) float64 {
	day := float64(at.YearDay())
	wobble := 1 + 0.06*math.Sin(2.3*day) + 0.04*math.Sin(day*day)
	return wobble * weekdayRhythm[at.Weekday()] * hourRhythm[at.Hour()]
}
