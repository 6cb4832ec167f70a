package sdkapi_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"tapline/testenv"
	"tapline/testenv/sdktest"
)

func withMetadata(event string, bytes int) string {
	return `{` + event + `,"metadata":{"a":"` + strings.Repeat("x", bytes-8) + `"}}`
}

func TestAPurchaseOutlivesItsMetadata(t *testing.T) {
	o := sdktest.Start(t)
	const purchase = `"type":"conversion","revenue":1`
	deep := `{` + purchase + `,"metadata":` + strings.Repeat("[", 101) + strings.Repeat("]", 101) + `}`
	o.SDK.Post("events", sdktest.Batch("", "", withMetadata(purchase, 1<<20), withMetadata(purchase, 10), deep)).
		Want(http.StatusOK).Has("accepted", 3).Has("rejected", "[]").Has("metadata_dropped", "[0,2]")
	o.Want("length(metadata)", "events", "ORDER BY seq", "", "10", "")
}

func TestMetadataIsBoundedPerBatchAndCanBeReadBackInPages(t *testing.T) {
	testenv.Slow(t, "stores megabytes")
	o := sdktest.Start(t)
	large := slices.Repeat([]string{withMetadata(`"type":"custom"`, 64<<10)}, 58)
	for range 2 {
		o.SDK.Post("events", sdktest.Batch("", "", large...)).Want(http.StatusOK).Has("accepted", 58).Has("metadata_dropped", "[56,57]")
	}
	o.Want("count(*); sum(length(metadata))", "events", "", "116|7340032")

	for _, order := range []string{"time", "commit"} {
		rows, pages := 0, 0
		for cursor, more := "", true; more; pages++ {
			page := o.Owner.Get("events?limit=1000&order=" + order + "&cursor=" + cursor).Want(http.StatusOK)
			rows += strings.Count(page.Body, `"type":"custom"`)
			cursor, more = page.Field("next_cursor"), page.Field("has_more") == "true"
		}
		if rows != 116 || pages != 2 {
			t.Errorf("by %s: %d rows in %d pages", order, rows, pages)
		}
	}
}
