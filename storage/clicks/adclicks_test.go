package clicks_test

import (
	"net/url"
	"testing"

	"tapline/storage/clicks"
)

func TestATapWithNoAdClickAllocatesNothingForIt(t *testing.T) {
	query := url.Values{"utm_source": {"mail"}}
	if allocations := testing.AllocsPerRun(10, func() { clicks.AdClicksIn(query.Get) }); allocations != 0 {
		t.Errorf("it allocated %v times", allocations)
	}
}
