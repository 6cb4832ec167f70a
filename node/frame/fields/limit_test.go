package fields_test

import (
	"testing"

	"tapline/node/frame/fields"
)

func TestALimitIsItsDefaultOrInRange(t *testing.T) {
	const refused = 0
	page, open := fields.Limit{Usual: 50, Most: 200}, fields.Limit{Usual: 50}
	for _, c := range []struct {
		limit fields.Limit
		text  string
		want  int
	}{
		{page, "", 50}, {page, "1", 1}, {page, "200", 200}, {page, "201", refused}, {page, "0", refused},
		{page, "-1", refused}, {page, "1.5", refused}, {page, " 1", refused},
		{open, "100000", 100_000}, {open, "0", refused}, {open, "99999999999999999999", refused},
	} {
		if got, err := c.limit.Parse(c.text); got != c.want || (err != nil) != (c.want == refused) {
			t.Errorf("%+v read %q as %d, %v", c.limit, c.text, got, err)
		}
	}
}
