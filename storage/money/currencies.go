package money

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/text/currency"
)

// Currencies are the ISO 4217 codes of money that a country uses, or did within the last years,
// in order. Metals, units of account and crypto tokens are not among them.
var Currencies = func() []string {
	// x/text's tables end in 2017. These came, or came back, since.
	codes := strings.Fields("MRU SLE SVC VED VES XCG ZWG ZWL")
	for in := currency.Query(currency.Date(time.Date(2018, 1, 1, 0, 0, 0, 0, time.UTC))); in.Next(); {
		codes = append(codes, in.Unit().String())
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}()

// IsCurrency reports whether a code is one of Currencies.
func IsCurrency(code string) bool {
	_, found := slices.BinarySearch(Currencies, code)
	return found
}
