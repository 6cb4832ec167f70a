package sdkapi_test

import (
	"net/http"
	"testing"

	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

func TestPhonesWithAnAllZeroIDAreNotOneDevice(t *testing.T) {
	t.Parallel()
	const zeros = "00000000-0000-0000-0000-000000000000"
	n := nodetest.Start(t, "RATE_LIMIT_DEVICE=2")
	app := n.NewAccountWithApp("orchard").Owner
	app.Post("links", object{"slug": "pears"}).Want(http.StatusCreated)
	for range 3 {
		install := app.Post("app-installs", object{"os": "ios", "device_id": zeros, "ad_id": zeros}).Want(http.StatusOK)
		app.Post("device-ping", object{"device_id": zeros}).Want(http.StatusOK)
		app.Post("clicks", object{"slug": "pears", "device_id": zeros}).Want(http.StatusOK)
		app.Post("events", sdktest.Batch(zeros, install.Field("install_id"), `{"type":"custom","name":"level_up"}`)).
			Want(http.StatusOK)
	}
	app.Get("attribution?device_id=" + zeros).Want(http.StatusNotFound)
	n.Settle()
	for rows, want := range map[string]int{
		`app_installs WHERE device_id IS NULL AND NOT is_reinstall`: 3, `events WHERE device_id IS NULL`: 3,
		`clicks WHERE device_id IS NULL`: 3, `ad_identifiers`: 0, `device_days`: 0,
	} {
		if got := n.Count(`SELECT count(*) FROM ` + rows); int(got) != want {
			t.Errorf("%d %s, want %d", got, rows, want)
		}
	}
}
