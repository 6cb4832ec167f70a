package privacy_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"tapline/node/privacy"
	"tapline/storage"
	storedprivacy "tapline/storage/privacy"
	"tapline/storage/retention"
	"tapline/storage/storagetest"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const upTo = `WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i < ?1) `

// plantEvents takes SQL for the device and the customer of event i. The newest is stored first.
func (w world) plantEvents(count int, device, customer string) {
	w.Exec(upTo+`INSERT INTO events (id, user_id, created_at, type, event_name, device_id, customer_id, metadata)
		SELECT printf('%036d', i), ?2, ?3 - i, 'custom', 'played', `+device+`, `+customer+`, json_object('level', i) FROM each`, count, w.ID, w.Now())
}

func (w world) plan(query string, args ...any) string {
	var plan []string
	for _, s := range nodetest.Rows[storagetest.PlanStep](w.Node, "EXPLAIN QUERY PLAN "+query, args...) {
		plan = append(plan, s.Detail)
	}
	return strings.Join(plan, "; ")
}

func TestEveryTieIsReadByItsOwnIndex(t *testing.T) {
	w := start(t)
	for _, table := range w.Tables {
		for _, tie := range table.Ties {
			rows, want := tie.Change(retention.Tied(table, tie, w.ID, "a", "b")).Rows, `\b`+tie.By+`=\?`
			if tie.To == retention.Link || tie.To == retention.DeletedLink { // a reader finds these, a span of age at a time
				if table.Age == "" {
					want += `|(rowid|user_id)=\?`
				} else {
					rows, want = rows.Where(table.Age+" >= 1").Before(2), want+`|`+table.Age+`>\?`
				}
			}
			condition, args := rows.SQL()
			for _, statement := range []string{"SELECT " + table.KeyColumn(), "DELETE"} {
				if plan := w.plan(statement+" FROM "+table.Name+" WHERE "+condition, args...); !regexp.MustCompile(want).MatchString(plan) {
					t.Errorf("%s by %s is read by %s", table.Name, tie.By, plan)
				}
			}
		}
	}
}

func TestASearchGoesOnFromItsPlaceWithNoSorting(t *testing.T) {
	w := start(t)
	for _, table := range w.Tables {
		if table.Mentions == "" {
			continue
		}
		rows := table.Rows()
		if !table.Global {
			rows = rows.OfAccount(w.ID)
		}
		query, args := storedprivacy.SearchQuery(table, rows, "1", "1")
		plan := w.plan(query, args...)
		if !regexp.MustCompile(`(rowid|`+cmp.Or(table.Order, table.Age)+`)>\?`).MatchString(plan) || strings.Contains(plan, "B-TREE FOR ORDER BY") {
			t.Errorf("%s is searched by %s", table.Name, plan)
		}
	}
}

// eraseInSlices does what the backlog would, and returns the most that one slice deleted or stored.
func (w world) eraseInSlices(subject retention.Subject, id string) (counts storedprivacy.Counts, mostRows int64, mostBytes int) {
	state := []byte(`{"AccountID":1}`)
	slice := func(tx *storage.Tx, e *storedprivacy.Erasure) (bool, error) {
		return false, e.Begin(tx, w.Tables, subject, id)
	}
	for done, before := false, int64(0); !done; {
		var e storedprivacy.Erasure
		err := json.Unmarshal(state, &e)
		if err == nil && e.Counts != nil {
			slice, err = e.Next(w.DB.Reader(w.t.Context()), w.Tables)
		}
		if err != nil {
			w.t.Fatal(err)
		}
		w.Write(func(tx *storage.Tx) (err error) {
			for !tx.ShouldYield() { // so that a slice does the least, on any machine
				runtime.Gosched()
			}
			done, err = slice(tx, &e)
			return err
		})
		state, _ = json.Marshal(e)
		after := e.Counts["events"] + e.Counts["installs"] + e.Counts["clicks_blanked"] + e.Counts["mentions"]
		counts, before, mostRows, mostBytes = e.Counts, after, max(mostRows, after-before), max(mostBytes, len(state))
	}
	return counts, mostRows, mostBytes
}

func TestNoSliceGrowsWithThePerson(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t)
	w.plantEvents(900, `iif(i > 25, 'busy-phone', 'device-' || i)`, `'alice'`)
	w.plantEvents(3, `'device-' || i`, `'bob'`)
	w.Exec(upTo+`INSERT INTO app_installs (id, user_id, created_at, device_id) SELECT 'install-' || i, ?2, ?3, 'busy-phone' FROM each`, 25, w.ID, w.Now())
	w.Exec(upTo+`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, source, device_id, link_params)
		SELECT 'click-' || i, ?2, ?3, 1, 'pears', 'web', iif(i % 2, 'busy-phone', NULL), '{"referrer":"alice"}' FROM each`, 900, w.ID, w.Now())

	counts, mostRows, mostBytes := w.eraseInSlices(retention.Customer, "alice")
	for name, want := range map[string]int64{"events": 900, "installs": 25, "clicks_blanked": 450, "mentions": 450, "devices": 23, "shared_devices_kept": 3} {
		if counts[name] != want {
			t.Errorf("%d %s, want %d", counts[name], name, want)
		}
	}
	if mostRows > 200 || mostBytes > 8<<10 {
		t.Errorf("one slice took %d rows, and one position %d bytes", mostRows, mostBytes)
	}
	w.wantGone("alice", "busy-phone")
	w.want(3, `events`)
}

func TestAnErasureThatOutlastsItsRequestSaysSoAndFinishes(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	w := start(t)
	w.plantEvents(1000, `'busy-phone'`, `NULL`)
	w.Privacy.People.Patience = 0
	w.Exec(`CREATE UNIQUE INDEX held_up ON audit_events (user_id) WHERE action IN ('app.created', 'device.erased')`) // the last slice fails
	reference := w.Owner.Delete("devices/busy-phone").Want(http.StatusAccepted).Has("erased", false).Field("reference")
	w.Owner.Delete("devices/busy-phone").Want(http.StatusAccepted).Has("reference", reference)
	w.Exec(`DROP INDEX held_up`)
	w.Advance(time.Minute)
	apitest.Eventually(t, "the erasure to finish", func() bool { return w.Owner.Get("audit-log").Field("data.0.target") == reference })
	w.Owner.Get("audit-log").Has("data.0.action", "device.erased").Has("data.0.changes.events", "[null,1000]")
	w.want(1, `audit_events WHERE action = 'device.erased'`)
	w.wantGone("busy-phone")
}

func TestAnExportHasTheShapeThatIsDocumented(t *testing.T) {
	w := start(t)
	w.Owner.Post("webhooks", object{"url": "https://hooks.invalid/", "events": []string{"app.installed"}}).Want(201)
	w.install("phone")
	w.identify("phone", "alice")
	w.plantEvents(3, `'phone'`, `'alice'`)
	w.Settle()
	for path, shape := range map[string]any{
		"devices/phone": &privacy.DeviceExport{}, "devices/nobody": &privacy.DeviceExport{},
		"customers/alice": &privacy.CustomerExport{}, "customers/nobody": &privacy.CustomerExport{},
	} {
		export := w.Owner.Get(path + "/export").Want(ok)
		export.Decode(shape)
		again, _ := json.Marshal(shape)
		var sent, typed any
		if export.Decode(&sent); json.Unmarshal(again, &typed) != nil || !reflect.DeepEqual(sent, typed) {
			t.Errorf("%s is\n%s\nand its type gives\n%s", path, export.Body, again)
		}
	}
	var export privacy.DeviceExport
	w.Owner.Get("devices/phone/export").Has("other.webhook_deliveries.0.event", "app.installed").Decode(&export)
	for i, event := range export.Events[1:] {
		if event["created_at"].(string) < export.Events[i]["created_at"].(string) {
			t.Errorf("the events are out of order: %v", export.Events)
		}
	}
}
