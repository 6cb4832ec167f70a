package ui

import (
	"fmt"
	"math"
	"strconv"

	"tapline/storage/clicks"
)

// ChartDevices are a chart's series, in the order of their colours.
var ChartDevices = []string{clicks.IOS, clicks.Android, clicks.Desktop, clicks.OtherPlatform}

// Chart is one metric by time and device, for the template "chart". Its
// coordinates are percentages, so that it fits any width with its text unscaled.
type Chart struct {
	Metric  Option
	Metrics []Option
	Legend  []Reading // the whole range's
	Ticks   []Tick
	Columns []Column
	Empty   bool
	Unit    string // of a column: hour, day, week or month
	Unknown string // why there is no chart
}

// Reading is a series' value. The first of a list is the sum of the others.
type Reading struct{ Name, Value string }

// Tick is a line across the chart.
type Tick struct{ Y, Label string }

// Column is a day.
type Column struct {
	Date                             string
	Label                            string // on the axis, or ""
	Optional                         bool   // a phone has no room for the label
	X, Width, BarX, BarWidth, Middle string
	Blocks                           []Block
	Readings                         []Reading
}

// Block is a device's part of a column.
type Block struct {
	Series    int
	Y, Height string
}

// ChartDay is one day's or hour's value for each of ChartDevices. Its Date is as a report writes it.
type ChartDay struct {
	Date   string
	Values []float64
}

// NewChart draws one of the metrics. write words a value.
func NewChart(metrics []Option, metric Option, days []ChartDay, write func(float64) string) Chart {
	c, sums := Chart{Metrics: metrics, Metric: metric}, make([]float64, len(ChartDevices))
	unit := unitFor(days)
	c.Unit, days = unit.name, unit.fold(days)
	var low, high float64
	for _, day := range days {
		var below, above float64
		for series, n := range day.Values {
			below, above = below+min(n, 0), above+max(n, 0)
			sums[series] += n
		}
		low, high = min(low, below), max(high, above)
	}
	c.Legend, c.Empty = readings(sums, write), low == high
	step := roundStep((high - low) / 4)
	low, high = math.Floor(low/step)*step, max(math.Ceil(high/step), 1)*step
	for at := low; at <= high; at += step {
		c.Ticks = append(c.Ticks, Tick{share((high - at) / (high - low)), compact(at)})
	}
	for i, day := range days {
		column := placeColumn(unit, day.Date, i, len(days))
		column.Blocks, column.Readings = stack(day.Values, low, high), readings(day.Values, write)
		c.Columns = append(c.Columns, column)
	}
	return c
}

func readings(values []float64, write func(float64) string) []Reading {
	list, sum := []Reading{{Name: "All"}}, 0.0
	for series, n := range values {
		list, sum = append(list, Reading{label(ChartDevices[series]), write(n)}), sum+n
	}
	list[0].Value = write(sum)
	return list
}

func placeColumn(unit chartUnit, date string, i, count int) Column {
	day := momentOf(date)
	width := 1 / float64(count)
	left := float64(i) * width
	c := Column{
		Date: day.Format(unit.title), X: share(left), Width: share(width),
		BarX: share(left + width*.16), BarWidth: share(width * .68), Middle: share(left + width/2),
	}
	if every := (count + 7) / 8; i%every == every/2 {
		c.Label, c.Optional = day.Format(unit.label), i/every%2 == 1
	}
	return c
}

// stack puts refunds below the line.
func stack(values []float64, low, high float64) (blocks []Block) {
	var below, above float64
	for series, n := range values {
		top := below
		if n > 0 {
			top = above + n
		}
		if below, above = below+min(n, 0), above+max(n, 0); n != 0 {
			blocks = append(blocks, Block{series + 1, share((high - top) / (high - low)), share(math.Abs(n) / (high - low))})
		}
	}
	return blocks
}

// roundStep returns the least of 1, 2, 5, 10, 20… that is no smaller.
func roundStep(step float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, digit := range []float64{1, 2, 5} {
			if digit*power >= step {
				return digit * power
			}
		}
	}
}

func compact(n float64) string {
	suffixes := []string{"", "k", "M", "B", "T"}
	for ; math.Abs(n) >= 1000 && len(suffixes) > 1; suffixes = suffixes[1:] {
		n /= 1000
	}
	return strconv.FormatFloat(n, 'f', -1, 32) + suffixes[0]
}

func share(part float64) string { return fmt.Sprintf("%.2f%%", 100*part) }
