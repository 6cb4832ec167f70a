package alerts

import (
	"errors"
	"slices"
	"time"

	"tapline/node/decisions/anomaly"
	"tapline/storage"
	"tapline/storage/alerts"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

const (
	// The hours that are judged end at least this long ago, so that what outboxes held has arrived.
	settling = 5 * time.Minute
	// A collapse is looked for in the last few hours of each day.
	fewHours = 6
	// Revenue is not judged on a day when more than this share of its purchases have no exchange rate.
	mostUnconverted = 0.1
)

// timeline is the edges of the days that end now, oldest first. Each day is two buckets: most of it, and its last few hours.
type timeline []storage.Time

// timelineTo keeps to the account's clock, so that a change to summer time does not shift the days against each other.
func timelineTo(now storage.Time, zoneName string) (edges timeline) {
	zone, err := time.LoadLocation(zoneName)
	if err != nil {
		zone = time.UTC
	}
	end := now.UTC().Add(-settling).Truncate(15 * time.Minute).In(zone)
	edges = append(edges, storage.At(end.AddDate(0, 0, -anomaly.Days)))
	for back := anomaly.Days - 1; back >= 0; back-- {
		dayEnd := end.AddDate(0, 0, -back)
		edges = append(edges, storage.At(dayEnd.Add(-fewHours*time.Hour)), storage.At(dayEnd))
	}
	return edges
}

// day returns how many days back a bucket is, and whether it is that day's last few hours.
func (timeline) day(bucket int) (back int, late bool) {
	return anomaly.Days - 1 - bucket/2, bucket%2 == 1
}

func (t timeline) span(back int) (from, until storage.Time) {
	last := len(t) - 1 - 2*back
	return t[last-2], t[last]
}

// figures is a round's look at the engine.
type figures struct {
	*round
	q     storage.Querier
	base  reports.Query
	edges timeline
}

func (f figures) query(groupBy []reports.Dimension, metrics ...reports.Metric) reports.Query {
	query := f.base
	query.GroupBy, query.Metrics = groupBy, metrics
	return query
}

func (r *round) checkFigures(q storage.Querier, reengagementHours int) error {
	if !slices.ContainsFunc(alerts.Kinds, func(kind alerts.Kind) bool { return kind.IsFigure() && r.settings.Watches(kind) }) {
		return nil
	}
	f := figures{round: r, q: q, edges: timelineTo(r.now, r.account.TimeZone)}
	f.base = reports.Query{AccountID: r.account.ID, ReengagementHours: reengagementHours, Edges: f.edges, Hourly: true}
	results, err := reports.ReadAll(q, f.query(nil, reports.InstallCount), f.query(nil, reports.Revenue, reports.Purchases))
	if err != nil {
		return err
	}
	if r.settings.Watches(alerts.Matching) {
		byVersion, err := reports.Read(q, f.query(
			[]reports.Dimension{reports.Device, reports.AppVersion, reports.ReferrerStatus}, reports.InstallCount, reports.MatchedInstalls))
		if err == nil {
			err = f.checkMatching(byVersion)
		}
		if err != nil && !errors.Is(err, reports.ErrTooManyGroups) { // made-up versions must not silence the other checks
			return err
		}
	}
	if err := f.checkLevel(installLevel, results[0], nil); err != nil {
		return err
	}
	lacking, err := reports.ReadUnconverted(q, f.query(nil, reports.Revenue), reports.Revenue)
	if err != nil {
		return err
	}
	return f.checkLevel(revenueLevel(r.account.Currency), results[1], f.unconvertedByDay(lacking))
}

func (f figures) unconvertedByDay(lacking reports.Lacking) map[int]float64 {
	counts := map[int]float64{}
	for key, sums := range lacking {
		back, _ := f.edges.day(key.Bucket)
		for _, sum := range sums {
			counts[back] += float64(sum.Count)
		}
	}
	return counts
}

// known says which days may stand for the usual: those since the figure began, and since it last became
// something new, less the days of its alerts. Otherwise a break would soon pass as usual, and clear its own alert.
func (f figures) known(result reports.Result, isOwn func(alerts.Alert) bool) []bool {
	since := f.edges[len(f.edges)-1]
	for key := range result.Groups {
		since = min(since, f.edges[key.Bucket])
	}
	since = max(since, result.Since)
	own := slices.DeleteFunc(slices.Clone(f.recent), func(a alerts.Alert) bool { return !isOwn(a) })
	known := make([]bool, anomaly.Days)
	for back := range known {
		from, until := f.edges.span(back)
		known[back] = from >= since && !slices.ContainsFunc(own, func(a alerts.Alert) bool {
			if a.Ending == alerts.Settled || a.Ending == alerts.Expected {
				return from < a.RaisedAt.Add(-time.Hour)
			}
			return until >= a.RaisedAt.Add(-time.Hour/2) && (a.IsOpen() || from < a.ResolvedAt.Add(-retention.Day))
		})
	}
	known[0] = f.edges[len(f.edges)-3] >= result.Since
	return known
}
