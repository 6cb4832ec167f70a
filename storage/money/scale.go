package money

import (
	"math"

	"github.com/shopspring/decimal"
)

// Scale returns a × by ÷ over, to the nearest millionth. Like Plus, it stops at
// the ends of the range.
func (a Amount) Scale(by, over decimal.Decimal) Amount {
	exact, most := decimal.NewFromInt(int64(a)).Mul(by).DivRound(over, 0), decimal.NewFromInt(math.MaxInt64)
	return Amount(decimal.Max(most.Neg(), decimal.Min(exact, most)).IntPart())
}
