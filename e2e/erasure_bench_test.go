package e2e

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/node/frame/api/signing"
)

var personRows = flag.Int("person.rows", 100_000, "one device's events, and others' taps, in BenchmarkPerson")

// BenchmarkPerson searches an account for a customer, and exports and erases a
// busy device. Run it with -benchtime=1x.
func BenchmarkPerson(b *testing.B) {
	c := harness.Start(b, 1)
	account := c.Seed()
	plant(b, c, fmt.Sprintf(`WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i < %d)
		INSERT INTO events (id, user_id, created_at, type, event_name, device_id, metadata)
		SELECT printf('%%036d', i), 1, %d - i, 'custom', 'played', 'busy', json_object('level', i) FROM each;
		INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source, utm_source, link_params)
		SELECT id, 1, created_at, 1, 'pears', 'web', 'newsletter', '{"campaign":"spring"}' FROM events`, *personRows,
		time.Now().UnixMilli()))
	c.Settle()
	primary := c.Primary()
	timed := func(name, method, path string) {
		started := time.Now()
		for status := http.StatusAccepted; status == http.StatusAccepted; {
			request, err := signing.NewRequest(b.Context(), primary.URL, account.APIKey, method, path, nil)
			if err != nil {
				b.Fatal(err)
			}
			answer, err := http.DefaultClient.Do(request)
			if err != nil {
				b.Fatal(err)
			}
			_, err = io.Copy(io.Discard, answer.Body)
			if status = answer.StatusCode; answer.Body.Close() != nil || err != nil || status > http.StatusAccepted {
				b.Fatalf("%s: %d, %v", path, status, err)
			}
		}
		b.ReportMetric(time.Since(started).Seconds(), name+"-s")
	}
	timed("unknown-device", http.MethodDelete, "devices/unknown")
	timed("unknown-customer", http.MethodDelete, "customers/unknown")
	timed("export", http.MethodGet, "devices/busy/export")
	timed("erase", http.MethodDelete, "devices/busy")
	c.WantCount(0, `SELECT count(*) FROM events`)
	b.ReportMetric(primary.MemoryMB("VmHWM"), "peak-MB")
}
