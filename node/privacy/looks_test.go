package privacy_test

import (
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// stops erases a customer, and counts the looks that ended inside each long read.
func (w world) stops(customer string) (in map[string]int, counts privacy.Counts) {
	e, in := privacy.Erasure{AccountID: w.ID}, map[string]int{}
	w.Write(func(tx *storage.Tx) error { return e.Begin(tx, w.Tables, retention.Customer, customer) })
	for done := false; !done; {
		slice, err := e.Next(w.DB.Reader(w.t.Context()), w.Tables)
		if err != nil {
			w.t.Fatal(err)
		}
		w.Write(func(tx *storage.Tx) (err error) {
			done, err = slice(tx, &e)
			return err
		})
		if e.Sharing.Seq != 0 {
			in["sharing"]++
		} else if e.Search != nil && e.Search.Key != "" {
			in[e.Search.Pass]++
		}
	}
	return in, e.Counts
}

// All other queued work waits for a look.
func TestNoLookGrowsWithTheAccount(t *testing.T) {
	w := start(t)
	const rows = 11_000
	w.plantEvents(rows, `'tablet'`, `iif(i = 1, 'bob', NULL)`)
	w.Exec(upTo+`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source, utm_campaign)
		SELECT i, ?2, i, 1, 'pears', 'web', iif(i = ?1, ?3, printf('%0250d', i)) FROM each`, rows, w.ID, herID)
	w.RunJob("rollups")
	w.identify("tablet", herID)
	w.Settle()

	in, counts := w.stops(herID)
	for _, read := range strings.Fields("sharing earlier_events events report_blocks") {
		if in[read] < 2 {
			t.Errorf("%s stopped %d times in %d rows", read, in[read], rows)
		}
	}
	if counts["shared_devices_kept"] != 1 {
		t.Errorf("bob's event was missed: %v", counts)
	}
	w.want(0, `report_columns WHERE instr(choices, CAST('`+herID+`' AS BLOB))`)
	if in, _ := w.stops("unknown-7f3a9c"); in["earlier_events"] != 0 || in["events"] < 2 {
		t.Errorf("the search for an unknown customer stopped in %v", in)
	}
}
