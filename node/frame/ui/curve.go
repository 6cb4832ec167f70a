package ui

import (
	"math"
	"strconv"
)

// Curve is a line through a few points, placed in percentages as a Chart is.
type Curve struct {
	Legend []Reading // of the last point. The first is its own name and value.
	Ticks  []Tick
	Goal   string // the height of the line to reach, or ""
	Points []PlacedPoint
}

// CurvePoint is a value at some distance along. Its first reading is Y in words.
type CurvePoint struct {
	X, Y     float64
	Name     string
	Readings []string
}

// PlacedPoint is a point, the line that leads to it, and the lane in which a pointer reads it.
type PlacedPoint struct {
	Name, Label        string // the label is on the axis, or ""
	Readings           []string
	X, Y, FromX, FromY string
	LaneX, LaneWidth   string
}

// NewCurve takes points from left to right, and the names of their readings after the first. A goal of 0 is none.
func NewCurve(points []CurvePoint, names []string, goal float64, write func(float64) string) (c Curve) {
	if len(points) == 0 {
		return c
	}
	last, low, high := points[len(points)-1], 0.0, goal
	for _, p := range points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	const hundredths = 100
	step := roundStep(hundredths * (high - low) / 5)
	bottom, top := math.Floor(hundredths*low/step), max(math.Ceil(hundredths*high/step), 1)
	y := func(value float64) string { return share((top - hundredths*value/step) / (top - bottom)) }
	for tick := bottom; tick <= top; tick++ {
		c.Ticks = append(c.Ticks, Tick{y(tick * step / hundredths), write(tick * step / hundredths)})
	}
	if goal != 0 {
		c.Goal = y(goal)
	}
	for i, name := range append([]string{last.Name}, names...) {
		c.Legend = append(c.Legend, Reading{name, last.Readings[i]})
	}
	c.Points = placePoints(points, y)
	return c
}

func placePoints(points []CurvePoint, y func(float64) string) (placed []PlacedPoint) {
	const roomForALabel = .08
	width, labelled := max(points[len(points)-1].X, 1), -1.0
	for i, p := range points {
		before, after := points[max(i-1, 0)], points[min(i+1, len(points)-1)]
		point := PlacedPoint{
			Name: p.Name, Readings: p.Readings, X: share(p.X / width), Y: y(p.Y), FromX: share(before.X / width), FromY: y(before.Y),
			LaneX: share((before.X + p.X) / 2 / width), LaneWidth: share((after.X - before.X) / 2 / width),
		}
		if p.X/width-labelled >= roomForALabel {
			point.Label, labelled = strconv.FormatFloat(p.X, 'f', -1, 64), p.X/width
		}
		placed = append(placed, point)
	}
	return placed
}
