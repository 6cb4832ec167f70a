package table_test

import (
	"testing"

	"tapline/node/frame/table"
)

func TestDateSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2027-03-04T00:00:00.000Z": {"2027/3/4", "04.03.2027", "4 Mar 2027", "04-MAR-27", "March 4th, 2027",
			"Thu, 4 March 2027", "20270304", "46450"},
		"2027-03-04T14:30:00.000Z": {
			"2027-03-04 14:30", "2027-03-04 14:30:00.000000 UTC", "2027-03-04T16:30:00+0200", "2027-03-04 09:30:00 -05",
			"Mar 4, 2027, 2:30 pm",
			"Thu, 04 Mar 2027 14:30:00 GMT", "1804170600", "1804170600000", "1804170600000000", "46450.6041667",
		},
	} {
		for _, text := range spellings {
			if got, err := table.ParseTime(text, ""); err != nil || got.String() != want {
				t.Errorf("%s: got %v, %v", text, got, err)
			}
		}
	}
	for _, text := range []string{"03/04/2027", "soon", "2027", "2027-02-30", "2027-03-04 14:30 PST", "NaN"} {
		if got, err := table.ParseTime(text, ""); err == nil {
			t.Errorf("%s: got %v", text, got)
		}
	}
	if got, _ := table.ParseTime("03/04/2027", table.MonthFirst); got.UTC().Month() != 3 {
		t.Errorf("got %v", got)
	}
}
