package ingest_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tapline/storage/jobruns"
	"tapline/testenv"
	"tapline/testenv/fakefiles"
	"tapline/testenv/sdktest"
)

func TestDeviceNames(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	head, play := testenv.ReadSample(t, "supported_devices-head.csv"), fakefiles.Start(t)
	list := func(rows string) string {
		rows += strings.Repeat("Filler,Filler,filler,filler\r\n", 10_000)
		return head + testenv.Must(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(rows))
	}
	o := sdktest.Start(t, "DEVICE_LIST_URL="+play.URL+"/list.csv")
	refresh := func(days int, status jobruns.Status, wantDownload bool) {
		t.Helper()
		for range days {
			o.Advance(day)
		}
		before := play.Count()
		if o.RunJobTo("device-names", status); play.Count() > before != wantDownload {
			t.Errorf("want a download: %v", wantDownload)
		}
	}
	const names = "device_models ORDER BY model"
	refresh(0, jobruns.Succeeded, false)
	for _, model := range []string{"AI PONT", "X-1", "X-2"} {
		install(o, object{"os": "android", "device_model": model})
	}
	install(o, object{"os": "ios", "device_model": "iPhone17,1"})

	for _, bad := range []string{"", "<html>Sorry</html>", head} {
		play.Put("list.csv", bad)
		refresh(0, jobruns.Failed, true)
	}
	o.WantRows("model", names)

	rows := "B,Rare,d,X-1\r\nB,\" The \"\"One\"\", 5G™ \",d,x-1 \r\nB,\"The \"\"One\"\", 5G™\",e,X-1\r\nB,,d,X-2\r\n"
	play.Put("list.csv", list(rows))
	refresh(0, jobruns.Succeeded, true)
	o.WantRows("model", names, "ai pont", "x-1")
	o.WantRows("marketing_name", "device_models WHERE model = 'x-1'", `The "One", 5G™`)
	refresh(0, jobruns.Succeeded, false)

	for i, days := range []int{1, 7} { // X-2 is lacking, and then nothing is
		play.Put("list.csv", list(fmt.Sprintf("%sB,Two %d,d,X-2\r\n", rows, i)))
		refresh(days-1, jobruns.Succeeded, false)
		refresh(1, jobruns.Succeeded, true)
		o.WantRows("marketing_name", "device_models WHERE model = 'x-2'", fmt.Sprint("Two ", i))
	}
	play.Put("list.csv", head)
	refresh(7, jobruns.Failed, true)
	o.WantRows("model", names, "ai pont", "x-1", "x-2")
	play.Put("list.csv", list(rows))
	refresh(400, jobruns.Succeeded, true)
	o.WantRows("model", names)
}
