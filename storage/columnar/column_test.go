package columnar_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"tapline/storage/columnar"
)

func valueAt(c *columnar.Column, row int) any {
	if code := int(c.Codes[row]); code >= len(c.Texts) {
		return c.Numbers[code-len(c.Texts)]
	}
	return c.Texts[c.Codes[row]]
}

func TestAColumnComesBackAsItWentIn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var decoded columnar.Column
	for _, rows := range []int{1, 2, 256, 257, 3000, columnar.MaxRows} {
		for _, distinct := range []int{1, 2, 256, 300, math.MaxInt} {
			var b columnar.Builder
			want := make([]any, rows)
			for row := range want {
				if n := random.IntN(distinct); n%3 == 0 {
					want[row] = fmt.Sprint("\x00é\xff", n)
					b.AddText(fmt.Sprint(want[row]))
				} else {
					number := int64(n)*math.MinInt64/7*int64(n) + int64(n)
					want[row] = number
					b.AddNumber(number)
				}
			}
			values, codes := b.Column().Encode()
			if err := decoded.Decode(values, codes, rows); err != nil {
				t.Fatal(err)
			}
			for row := range want {
				if got := valueAt(&decoded, row); got != want[row] {
					t.Fatalf("row %d of %d, among %d values, is %v, want %v", row, rows, distinct, got, want[row])
				}
			}
			if err := decoded.Decode(values[:len(values)-1], codes, rows); err == nil {
				t.Errorf("a column of %d rows was cut short, and read all the same", rows)
			}
		}
	}
}

func TestABlankedValueLeavesNoTrace(t *testing.T) {
	var b columnar.Builder
	for _, model := range []string{"Pixel", "Rarephone", "Pixel"} {
		b.AddText(model)
	}
	blanked := b.Column().Blanked(func(row uint16) bool { return row == 1 })
	if values, _ := blanked.Encode(); bytes.Contains(values, []byte("Rarephone")) || valueAt(blanked, 2) != "Pixel" {
		t.Errorf("the column is %+v", blanked)
	}
}
