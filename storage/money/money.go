// Package money holds amounts as whole numbers, so that sums are exact, and the
// European Central Bank's exchange rates.
package money

import (
	"errors"
	"math"
	"strconv"

	"github.com/shopspring/decimal"
)

// Amount is millionths of a currency unit. In JSON it is a number of units.
type Amount int64

const (
	decimals = 6

	// Unit is one euro, dollar or yen.
	Unit Amount = 1_000_000
	// Max is the most that one event can carry.
	Max = 100_000_000_000 * Unit
)

var errRange = errors.New("must be a number from 0 to " + Max.String())

// Parse reads a decimal number from 0 to Max, and rounds it to six decimals.
func Parse(text string) (Amount, error) {
	// The float only screens out exponents that would take long to expand.
	rough, err := strconv.ParseFloat(text, 64)
	if err != nil || len(text) > 64 || !(rough >= 0 && rough <= float64(Max/Unit)) {
		return 0, errRange
	}
	if rough < 1e-9 {
		return 0, nil
	}
	exact, err := decimal.NewFromString(text)
	if err != nil {
		return 0, errRange
	}
	amount := Amount(exact.Shift(decimals).Round(0).IntPart())
	if amount > Max { // by less than a float can tell
		return 0, errRange
	}
	return amount, nil
}

// FromParts joins the sums of whole units and of millionths, which SQL adds
// apart so that neither can overflow.
func FromParts(units, millionths int64) Amount {
	const most = math.MaxInt64 / int64(Unit)
	return (Amount(max(-most, min(units, most))) * Unit).Plus(Amount(millionths))
}

// Plus adds, and stops at the ends of the range instead of wrapping round.
func (a Amount) Plus(b Amount) Amount {
	switch {
	case b > 0 && a > math.MaxInt64-b:
		return math.MaxInt64
	case b < 0 && a < -math.MaxInt64-b:
		return -math.MaxInt64
	}
	return a + b
}

// Per divides by a count that is not zero, to the nearest millionth.
func (a Amount) Per(count int64) Amount {
	return Amount(decimal.NewFromInt(int64(a)).DivRound(decimal.NewFromInt(count), 0).IntPart())
}

// String is the amount in units, with no trailing zeros.
func (a Amount) String() string { return decimal.New(int64(a), -decimals).String() }

// MarshalJSON implements json.Marshaler.
func (a Amount) MarshalJSON() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalJSON reads what MarshalJSON wrote. Use Parse for what a client sent.
func (a *Amount) UnmarshalJSON(data []byte) error {
	exact, err := decimal.NewFromString(string(data))
	*a = Amount(exact.Shift(decimals).IntPart())
	return err
}

// Scale returns a × by ÷ over, to the nearest millionth. Like Plus, it stops at
// the ends of the range.
func (a Amount) Scale(by, over decimal.Decimal) Amount {
	exact, most := decimal.NewFromInt(int64(a)).Mul(by).DivRound(over, 0), decimal.NewFromInt(math.MaxInt64)
	return Amount(decimal.Max(most.Neg(), decimal.Min(exact, most)).IntPart())
}
