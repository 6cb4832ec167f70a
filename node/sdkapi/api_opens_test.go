package sdkapi_test

import (
	"net/http"
	"testing"
	"time"

	"tapline/testenv/sdktest"
)

func TestOpens(t *testing.T) {
	o := sdktest.Start(t)
	for range 2 {
		o.SDK.Post("app-opens", `{"slug":"Pears","username":"","click_id":"no","device_id":"phone","app_version":null,"os":"ios"}`).Has("ok", true)
	}
	o.SDK.Post("app-opens", `{"device_id":"phone"}`).WantError(http.StatusBadRequest, "invalid_request")
	o.SDK.Post("app-opens", `{"slug":"figs"}`).WantError(http.StatusNotFound, "not_found")
	o.Owner.Put("links/plums", object{"disabled": true})
	o.SDK.Post("app-opens", `{"slug":"plums"}`).WantError(http.StatusGone, "link_paused")
	o.Want("slug; click_id; device_id; os; length(ip_hash) > 0", "app_opens", "", "pears||phone|ios|1", "pears||phone|ios|1")
	o.SDK.Get("attribution?install_id="+o.Install("phone", "")).Has("last_open.slug", "pears")
}

func TestADeviceHasOnePingADay(t *testing.T) {
	o := sdktest.Start(t)
	o.SetClock(o.Clock().Truncate(24 * time.Hour).Add(47 * time.Hour))
	for _, version := range []string{"1.0", "1.1", "1.2"} {
		o.SDK.Post("device-ping", object{"device_id": "phone", "app_version": version}).Has("ok", true)
		o.Advance(40 * time.Minute)
	}
	o.SDK.Post("device-ping", `{"device_id":7}`).WantError(http.StatusBadRequest, "invalid_request")
	o.Want("app_version", "device_days", "ORDER BY day", "1.0", "1.2")
}
