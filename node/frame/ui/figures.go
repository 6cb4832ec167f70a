package ui

import (
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/number"

	"tapline/storage/money"
)

// Money writes an amount with its currency's symbol and decimals.
func Money(code any, amount money.Amount) string {
	symbol, places := fmt.Sprint(code), 2
	if unit, err := currency.ParseISO(symbol); err == nil {
		symbol = english.Sprint(currency.Symbol(unit))
		places, _ = currency.Standard.Rounding(unit)
	}
	if symbol == fmt.Sprint(code) {
		symbol += "\u00a0"
	}
	if amount < 0 {
		symbol = "−" + symbol
	}
	return symbol + english.Sprintf("%.*f", places, math.Abs(Units(amount)))
}

// Amounts lists sums in their own currencies, and says how many more there are than it has room for.
func Amounts(most int, list []money.Unconverted) string {
	var parts []string
	for _, sum := range list[:min(most, len(list))] {
		digits := english.Sprint(number.Decimal(Units(sum.Amount), number.MaxFractionDigits(6)))
		parts = append(parts, strings.Replace(digits, "-", "−", 1)+"\u00a0"+sum.Currency)
	}
	if len(list) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(parts, ", "), len(list)-most)
	}
	return strings.Join(parts, ", ")
}

// Units is an amount as a number, for drawing.
func Units(amount money.Amount) float64 { return float64(amount) / float64(money.Unit) }

// Percent writes a share to one decimal, if it has one.
func Percent(n float64) string { return strings.TrimSuffix(english.Sprintf("%.1f", n), ".0") + "%" }

// Count writes a count with separators.
func Count(n any) string { return english.Sprintf("%d", n) }

// Tile is a headline figure, for the template "tile". One that is Slow is fetched as the part of that name.
type Tile struct {
	Name, Value, Note string
	Change            *float64 // in percent
	Before            string   // the comparison's value
	Slow              string
	Unconverted       []money.Unconverted
}

// Trend is the class and the icon of the change.
func (t Tile) Trend() string { return map[bool]string{true: "up", false: "down"}[*t.Change > 0] }

// Size is the amount of the change.
func (t Tile) Size() float64 { return math.Abs(*t.Change) }

// Bar is a line of the template "bars".
type Bar struct {
	Name, Path string // the path can be empty
	Count      int64
	Width      string
	Note       string // beside the count
}

// Bars makes a top list, with each bar scaled to the largest.
func Bars[T any](rows []T, bar func(T) Bar) (bars []Bar) {
	var most int64
	for _, row := range rows {
		bars = append(bars, bar(row))
		most = max(most, bars[len(bars)-1].Count)
	}
	for i := range bars {
		bars[i].Width = share(float64(bars[i].Count) / float64(max(most, 1)))
	}
	return bars
}
