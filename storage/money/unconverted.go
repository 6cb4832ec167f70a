package money

import (
	"cmp"
	"slices"
)

// Unconverted is the amounts in one currency that a total leaves out, for lack of a rate.
type Unconverted struct {
	Currency string `json:"currency"`
	Amount   Amount `json:"amount" jsonschema:"The sum in that currency, net of refunds."`
	Count    int64  `json:"count" jsonschema:"How many purchases and refunds make up the sum."`
}

// AddUnconverted adds amounts to a list that is in the order of its currencies.
func AddUnconverted(list []Unconverted, more ...Unconverted) []Unconverted {
	for _, u := range more {
		i, found := slices.BinarySearchFunc(list, u.Currency, func(have Unconverted, code string) int {
			return cmp.Compare(have.Currency, code)
		})
		if !found {
			list = slices.Insert(list, i, Unconverted{Currency: u.Currency})
		}
		list[i].Amount = list[i].Amount.Plus(u.Amount)
		list[i].Count += u.Count
	}
	return list
}
