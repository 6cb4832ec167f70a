package fields

import (
	"strconv"

	"tapline/node/frame/refusal"
)

// Limit is how many items a caller may ask for with `limit`.
type Limit struct {
	Usual int // for a caller who does not say
	Most  int // zero is no maximum
}

// Parse reads what a caller sent. A limit out of range is refused, never clamped.
func (l Limit) Parse(text string) (int, error) {
	if text == "" {
		return l.Usual, nil
	}
	count, err := strconv.Atoi(text)
	if err != nil {
		return 0, l.outOfRange()
	}
	if err := l.Check(count); err != nil {
		return 0, err
	}
	return count, nil
}

// Check is Parse for a command's flag, which is a number already.
func (l Limit) Check(count int) error {
	if count < 1 || l.Most != 0 && count > l.Most {
		return l.outOfRange()
	}
	return nil
}

func (l Limit) outOfRange() error {
	if l.Most == 0 {
		return refusal.InvalidField("limit", "must be 1 or more")
	}
	return refusal.InvalidField("limit", "must be from 1 to %d", l.Most)
}
