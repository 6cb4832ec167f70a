package exports_test

import (
	"flag"
	"io"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/exports"
)

type page struct {
	Data    []struct{ ID string }
	Cursor  string `json:"next_cursor"`
	HasMore bool   `json:"has_more"`
}

// read follows a route's pages to the end, and returns the last cursor.
func (o orchard) read(path, cursor string) (ids []string, last string) {
	for more := true; more; {
		var p page
		o.Owner.Get(path + "&cursor=" + cursor).Want(200).Decode(&p)
		for _, row := range p.Data {
			ids = append(ids, row.ID)
		}
		cursor, more = p.Cursor, p.HasMore
	}
	return ids, cursor
}

func TestRawPages(t *testing.T) {
	o := start(t)
	o.plant(o.NewAccount("other").ID, "x", 5)
	o.plant(o.ID, "b", 10)
	o.plant(o.ID, "a", 10)
	ids, cursor := o.read("clicks?limit=2", "")
	inOrder := rowsOf(o, `SELECT id FROM clicks WHERE user_id = ? ORDER BY clicked_at, id`, o.ID)
	if !slices.Equal(ids, inOrder) || cursor != "" {
		t.Errorf("read %v, and then %q", ids, cursor)
	}
	since := o.Now()
	install := o.SDK.Post("app-installs", object{"device_id": "d1", "os": "android", "install_referrer": o.TapAndSettle("/r/orchard/pears").Referrer()}).Want(200).Field("install_id")
	o.SDK.Post("app-opens", object{"slug": "pears", "device_id": "d1"})
	o.SDK.Post("events", object{"install_id": install, "events": []object{{"type": "conversion", "revenue": 9.99, "currency": "EUR", "metadata": object{"plan": "pro"}}}})
	o.Settle()
	o.Owner.Get("clicks?since="+since.String()).Has("data.0.link_params.campaign", "spring").Has("next_cursor", "null")
	o.Owner.Get("clicks?until=2001-01-01").Has("data", "[]")
	o.Owner.Get("app-installs").Has("data.0.matched", true).Has("data.0.blocked_by", "[]")
	o.Owner.Get("app-opens").Has("data.0.slug", "pears")
	o.Owner.Get("events").Has("data.0.revenue", "9.99").Has("data.0.credited_slug", "pears").Has("data.0.via_open", false).Has("data.0.metadata.plan", "pro")
	for _, data := range []string{"installs", "opens", "events"} {
		if rows := o.sheet(o.Owner.Get("export.csv?link=pears&data=" + data)); len(rows) != 2 {
			t.Errorf("%s: %v", data, rows)
		}
	}

	o.SDK.Get("clicks").WantError(403, "account_key_required")
	for _, bad := range []string{"limit=0", "limit=1001", "since=soon", "cursor=x", "order=up", "order=commit&cursor=x", "order=commit&limit=0"} {
		o.Owner.Get("clicks?" + bad).Want(400)
	}
}

func rowsOf(o orchard, query string, args ...any) []string {
	rows, err := storage.All[string](o.DB.Reader(o.t.Context()), query, args...)
	if err != nil {
		o.t.Fatal(err)
	}
	return rows
}

func TestCommitOrderMissesNothing(t *testing.T) {
	o := start(t)
	var cursor string
	sync := func(why string, want ...string) {
		t.Helper()
		var ids []string
		if ids, cursor = o.read("clicks?order=commit&limit=2", cursor); !slices.Equal(ids, want) {
			t.Errorf("%s: read %v, want %v", why, ids, want)
		}
	}
	sync("an empty table")
	tapped := o.TapAndSettle("/r/orchard/pears").ClickID()
	sync("a tap", tapped)
	o.plant(o.ID, "a", 3)
	o.plant(o.NewAccount("other").ID, "x", 2)
	sync("late taps", "a00000000", "a00000001", "a00000002")
	o.WantCount(0, `SELECT count(*) FROM export_changes`)

	o.Exec(`UPDATE clicks SET screen_width = 400`)
	sync("a change that is not exported")
	o.Exec(`UPDATE clicks SET cta = 'cta_ios' WHERE id != ?`, tapped)
	o.Exec(`UPDATE clicks SET cta = 'cta_web' WHERE id = 'a00000000'`)
	sync("changes", "a00000001", "a00000002", "a00000000")

	o.Exec(`DELETE FROM clicks WHERE id >= 'a00000002' AND id != ?`, tapped)
	o.plant(o.ID, "b", 3)
	sync("rows under the numbers of deleted ones", "b00000000", "b00000001", "b00000002")
	sync("nothing")
	o.WantCount(2, `SELECT count(*) FROM export_changes`)
	o.Owner.Get("events?order=commit&cursor=" + cursor).Want(400)
}

func TestCSV(t *testing.T) {
	o := start(t)
	texts := []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "plain, \"quoted\"\nçà"}
	o.plant(o.ID, "a", len(texts))
	for i, text := range texts {
		o.Exec(`UPDATE clicks SET utm_source = ?, bot_score = -5 WHERE id = ?`, text, "a0000000"+strconv.Itoa(i))
	}
	answer := o.Owner.Get("export.csv?data=clicks")
	rows := o.sheet(answer)
	if len(rows) != len(texts)+1 || answer.Header.Get("X-Dectog-Rows") != "7" {
		t.Fatal(answer.Header, rows)
	}
	for i, text := range texts {
		if i < len(texts)-1 {
			text = "'" + text
		}
		if row := rows[i+1]; row[slices.Index(rows[0], "utm_source")] != text || row[slices.Index(rows[0], "bot_score")] != "-5" {
			t.Errorf("%q became %q", text, row)
		}
	}
	if rows := o.sheet(o.Owner.Get("export.csv?data=clicks&country=-NL")); len(rows) != 5 {
		t.Errorf("without NL: %v", rows)
	}
	if rows := o.sheet(o.Owner.Get("export.csv?event=clicks&group_by=utm_source&utm_source=%3D1%2B1")); !slices.Equal(slices.Concat(rows...), []string{"utm_source", "clicks", "'=1+1", "1"}) {
		t.Errorf("the report is %v", rows)
	}
	for _, bad := range []string{"data=people", "data=clicks&app_version=1", "data=clicks&colour=red"} {
		o.Owner.Get("export.csv?" + bad).Want(400)
	}
	o.WantCount(3, `SELECT count(*) FROM audit_events WHERE action = 'data.exported'`)
}

// export queues a job, and returns its path and the path of its file.
func (o orchard) export() (job, download string) {
	job = "exports/" + o.Owner.Get("export.csv?data=clicks").Want(202).Has("status", "queued").Has("download_url", "null").Field("id")
	for deadline := time.Now().Add(10 * time.Minute); o.Owner.Get(job).Field("status") != "done"; time.Sleep(20 * time.Millisecond) {
		if o.Owner.Get(job).Field("error") != "null" || time.Now().After(deadline) {
			o.t.Fatal(o.Owner.Get(job).Body)
		}
	}
	_, download, _ = strings.Cut(o.Owner.Get(job).Field("download_url"), "/api/v1/")
	return job, download
}

func TestLargeExport(t *testing.T) {
	o := start(t, "EXPORT_STREAM_MAX_ROWS=10", "EXPORT_MAX_ROWS=9000")
	o.plant(o.ID, "a", 9000)
	job, download := o.export()
	whole := o.Visitor().Get(download)
	var ids []string
	for _, row := range o.sheet(whole)[1:] {
		ids = append(ids, row[0])
	}
	if !slices.Equal(ids, rowsOf(o, `SELECT id FROM clicks ORDER BY id`)) {
		t.Errorf("the file has %d rows", len(ids))
	}
	o.Owner.Get(job).Has("row_count", 9000).Has("bytes", len(whole.Body))
	if rest := o.Visitor().With("Range", "bytes=300000-").Get(download).Want(206); rest.Body != whole.Body[300000:] {
		t.Error("a resumed download differs")
	}
	o.Visitor().Get(download+"0").WantError(403, "invalid_download_link")
	o.NewAccount("other").Owner.Get(job).Want(404)

	second, secondFile := o.export()
	o.Owner.Delete(second).Want(200).Has("status", "expired")
	o.Visitor().Get(secondFile).Want(404)
	o.plant(o.ID, "b", 1)
	o.Owner.Get("export.csv?data=clicks").WantError(422, "export_too_large").Has("error.rows", 9001).Has("error.max_rows", 9000)

	o.RunJob("exports")
	o.WantCount(3, `SELECT count(*) FROM export_parts`)
	o.Advance(7*24*time.Hour + time.Minute)
	o.Visitor().Get(download).WantError(403, "invalid_download_link")
	o.RunJob("exports")
	o.WantCount(0, `SELECT count(*) FROM export_parts`)
	o.WantCount(2, `SELECT count(*) FROM export_jobs WHERE status = 'expired'`)
	o.Advance(7 * 24 * time.Hour)
	o.RunJob("daily")
	o.Owner.Get(job).Want(404)
}

func TestErasureDeletesTheAccountsFiles(t *testing.T) {
	o := start(t, "EXPORT_STREAM_MAX_ROWS=0")
	other := o
	other.Account = o.NewAccount("other")
	o.plant(o.ID, "a", 3)
	o.plant(other.ID, "x", 3)
	o.Exec(`UPDATE clicks SET device_id = 'erased-phone'`)
	job, download := o.export()
	_, kept := other.export()
	o.Exec(`INSERT INTO export_jobs (id, user_id, data, selection, status, total_rows, row_count, bytes, attempts, retry_at, created_at)
		SELECT 'waiting', user_id, data, selection, 'queued', 3, 0, 0, 1, ?, created_at FROM export_jobs WHERE user_id = ?`, o.Now().Add(time.Hour), o.ID)

	o.Owner.Delete("devices/erased-phone").Want(200)
	o.Visitor().Get(download).Want(404)
	o.Owner.Get("exports/waiting").Has("status", "expired")
	if why := o.Owner.Get(job).Has("status", "expired").Has("download_url", "null").Field("error"); !strings.Contains(why, "erased") {
		t.Errorf("the reason is %q", why)
	}
	o.AwaitCount(0, `SELECT count(*) FROM export_parts WHERE user_id = ?`, o.ID)
	o.Visitor().Get(kept).Want(200)
	if _, again := o.export(); strings.Contains(o.Visitor().Get(again).Want(200).Body, "erased-phone") {
		t.Error("a new export names the device")
	}
}

func TestNoFormulaFollowsASemicolonOrALineBreak(t *testing.T) {
	sheet := exports.NewSheet(nil)
	sheet.Add("a;=1+1;", "a; \"@b", "a\n-1", "a;b-c", storage.JSON("[\n-1]"), -1)
	want := `a;'=1+1;,"a; ""'@b","a` + "\r\n" + `'-1",a;b-c,[ -1],-1` + "\r\n"
	if got := string(sheet.Bytes()); got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

func TestAnExportFailsAtItsThirdAttempt(t *testing.T) {
	o := start(t)
	o.Write(func(tx *storage.Tx) error {
		_, err := exports.AddJob(tx, "unknown", exports.Selection{AccountID: o.ID}, 1)
		return err
	})
	for attempts := range int64(3) {
		o.RunJob("exports")
		o.WantCount(attempts+1, `SELECT attempts FROM export_jobs`)
		o.Advance(16 * time.Minute)
	}
	o.Owner.Get("exports").Has("data.0.status", "failed").Has("data.0.download_url", "null")
}

var exportRows = flag.Int("export-rows", 20_000, "the size of BenchmarkExport")

// BenchmarkExport reports the largest heap while a file is written and downloaded.
func BenchmarkExport(b *testing.B) {
	o := start(b, "EXPORT_STREAM_MAX_ROWS=0")
	o.plant(o.ID, "a", *exportRows)
	runtime.GC()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		var most uint64
		for stats := new(runtime.MemStats); ; most = max(most, stats.HeapAlloc) {
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(20 * time.Millisecond):
				runtime.ReadMemStats(stats)
			}
		}
	}()
	for b.Loop() {
		job, download := o.export()
		request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, o.URL+"/api/v1/"+download, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			b.Fatal(err)
		}
		size, _ := io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
		b.ReportMetric(float64(size)/1e6, "file-MB")
		o.Owner.Delete(job).Has("bytes", size).Has("row_count", *exportRows)
	}
	close(done)
	b.ReportMetric(float64(<-peak)/1e6, "peak-heap-MB")
}
