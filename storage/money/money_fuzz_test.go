package money

import (
	"encoding/json"
	"errors"
	"math/big"
	"strconv"
	"testing"
)

func FuzzAnAmountIsTheNearestMillionthAndComesBack(f *testing.F) {
	for _, text := range []string{"9.99", "0.0000005", "1e11", "100000000000.000001", "1e-999999999", "-0", "NaN", "0x1p4"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := Parse(text)
		if err != nil {
			return
		}
		var stored Amount
		again, err := Parse(amount.String())
		err = errors.Join(err, json.Unmarshal([]byte(amount.String()), &stored))
		if amount < 0 || amount > Max || err != nil || again != amount || stored != amount {
			t.Errorf("%s came back as %s and %s, %v", amount, again, stored, err)
		}
		if rough, _ := strconv.ParseFloat(text, 64); amount == 0 && rough < 1e-7 {
			return // its exponent may be too long to expand
		}
		exact, _ := new(big.Rat).SetString(text)
		off := exact.Sub(exact, big.NewRat(int64(amount), int64(Unit)))
		if off.Abs(off).Cmp(big.NewRat(1, 2*int64(Unit))) > 0 {
			t.Errorf("%s is off by %s", amount, off)
		}
	})
}
