package reports

import (
	"math"
	"strconv"

	"tapline/node/frame/ui"
	"tapline/storage/money"
)

// Kind is how a metric is written.
type Kind int

// The kinds of metric. A Multiple of 1 is the whole.
const (
	Count Kind = iota
	Money
	Percent
	Multiple
)

// Value is one metric of one group. Its Kind says which of Count, Amount and Ratio is set.
type Value struct {
	Kind    Kind
	Known   bool // false if there is nothing to divide by, or the metric lacks a dimension in use
	Count   int64
	Amount  money.Amount
	Ratio   float64
	LeftOut LeftOut

	Share         Ratio        // the counts behind a Percent
	Earned, Spent money.Amount // the amounts behind a Multiple
	Installs      int64        // those behind a cpi, or a cohort's revenue

	zeroIfUnknown bool
}

func shareOf(part, whole int64) Value {
	return Value{Known: whole > 0, Ratio: perHundred(part, whole), Share: Ratio{Part: part, Whole: whole}}
}

func amountPer(amount money.Amount, count int64, leftOut LeftOut) Value {
	if count <= 0 {
		return Value{LeftOut: leftOut}
	}
	return Value{Known: true, Amount: amount.Per(count), LeftOut: leftOut}
}

func multipleOf(earned, spent money.Amount) float64 {
	return math.Round(1e4*float64(earned)/float64(spent)) / 1e4
}

// orZero is for the ratios that the API documents as 0 when there is nothing to divide by.
func (v Value) orZero() Value {
	v.zeroIfUnknown = true
	return v
}

// Cell is the value for JSON or CSV: an int64, a money.Amount, a float64 or nil.
func (v Value) Cell() any {
	switch {
	case !v.Known && !v.zeroIfUnknown:
		return nil
	case v.Kind == Count:
		return v.Count
	case v.Kind == Money:
		return v.Amount
	}
	return v.Ratio
}

// Number is the value for drawing or comparing, with money in whole units. It is 0 if unknown.
func (v Value) Number() float64 { return float64(v.Count) + ui.Units(v.Amount) + v.Ratio }

// Text is the value as people read it.
func (v Value) Text(currency string) string {
	switch {
	case !v.Known:
		return "–"
	case v.Kind == Count:
		return ui.Count(v.Count)
	case v.Kind == Money:
		return ui.Money(currency, v.Amount)
	case v.Kind == Percent:
		return ui.Percent(v.Ratio)
	}
	return multipleText(v.Ratio)
}

// ChangeFrom is the rise since a comparison's value, as Change gives it. It is nil where
// either is unknown or leaves something out, which would pass as growth or loss.
func (v Value) ChangeFrom(before Value) *float64 {
	if !v.Known || !before.Known || v.isShort() || before.isShort() {
		return nil
	}
	return Change(v.Number(), before.Number())
}

// isShort lets a ratio leave out days, since it leaves them out of both its sides.
func (v Value) isShort() bool {
	return v.LeftOut.lacksAmounts() || v.Kind == Money && v.LeftOut.Days > 0
}

// multipleText rounds down, so that 1.00× is never short of the whole.
func multipleText(ratio float64) string {
	return strconv.FormatFloat(math.Floor(math.Round(ratio*1e4)/100)/100, 'f', 2, 64) + "×"
}
