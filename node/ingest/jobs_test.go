package ingest_test

import (
	"testing"
	"time"

	"tapline/storage/jobruns"
	"tapline/testenv"
	"tapline/testenv/sdktest"
)

func TestOfflineNoServiceIsCalled(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := sdktest.Start(t)
	if s := o.Settings.Outside; s.ECBURL+s.ASAURL+s.DeviceListURL+s.GoogleCertsURL != "" {
		t.Fatalf("got %+v", s)
	}
	for _, name := range []string{"exchange-rates", "device-names"} {
		if job := o.RunJobTo(name, jobruns.Succeeded); job.Status != jobruns.Skipped {
			t.Errorf("got %+v", job)
		}
	}
	install(o, object{"asa_token": "token"})
	o.RunJobTo("search-ads", jobruns.Succeeded)
	o.WantRows("asa_status; asa_attempts", "app_installs WHERE asa_status IS NOT NULL", "pending|0")
	o.Advance(day + time.Minute)
	o.RunJobTo("search-ads", jobruns.Succeeded)
	o.WantRows("asa_status; asa_token", "app_installs WHERE asa_status IS NOT NULL", "expired|")
}
