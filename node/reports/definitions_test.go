package reports_test

import (
	"fmt"
	"net/http"
	"testing"

	"tapline/node/frame/ui"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/reporttest"
)

func TestEveryReportAgreesOnPlatformsFirstInstallsAndRevenue(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	o := reporttest.Start(t)
	register := func(device, os, state string) string {
		return o.SDK.Post("app-installs", object{
			"device_id": device, "os": os, "install_state": state, "device_model": "m",
			"connectivity_type": "wifi", "carrier_mcc": "262", "carrier_mnc": "01",
		}).Want(http.StatusOK).Field("install_id")
	}
	for i, os := range []string{"ios", "iPadOS", "iOS 18.1", "android", "Android 15", "macos"} {
		device := fmt.Sprint("device-", i)
		bought, refunded, cancelled := reporttest.Purchase(i, 10), reporttest.Refund(i, 3), reporttest.Purchase(i, 10)
		cancelled["transaction_type"] = "cancel"
		for _, event := range []object{bought, refunded, cancelled} {
			event["customer_id"] = "alice"
		}
		o.Send(register(device, os, "install"), bought, refunded, cancelled)
		o.SDK.Post("app-opens", object{"slug": "pears", "device_id": device, "os": os}).Want(http.StatusOK)
	}
	register("device-0", "ios", "reinstall")
	register("device-1", "iPadOS", "update") // a reinstall too, since the device is known
	register("unseen", "Android 15", "update")

	wantTotals := func() {
		t.Helper()
		o.Want("group_by=device&event=installs,reinstalls,opens,revenue", "ios|3|2|3|21", "android|2|0|2|14", "other|1|0|1|7")
		o.Want("group_by=device&event=installs,ltv", "ios|3|7", "android|2|7", "other|1|7")
	}
	wantTotals()

	q := o.DB.Reader(t.Context())
	week := spanOf(o.Node, "")
	equal := func(figure string, got, want any, err error) {
		t.Helper()
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: %v, want %v: %v", figure, got, want, err)
		}
	}
	matching, err := o.Reports.Quality(t.Context(), week.Account, week.Scope)
	o.Check(err)
	quality := map[string]int64{}
	for _, row := range matching.Platforms {
		quality[row.Platform] = row.Installs
	}
	for platform, want := range map[string]struct{ first, all int }{"ios": {3, 5}, "android": {2, 3}, "other": {1, 1}} {
		equal("match quality on "+platform, quality[platform], want.all, nil)
		listed, _, err := o.Reports.ListInstalls(t.Context(), week.Account, week.Only(reports.Device, platform), ui.Order{}, 50, 0)
		equal("the list on "+platform, len(listed), want.all, err)
		var cohort struct{ Devices, Untracked int }
		o.Owner.Get("reports/cohorts?platform=" + platform).Decode(&cohort)
		equal("the cohort on "+platform, cohort.Devices+cohort.Untracked, want.first, nil)
	}
	equal("referrer statuses", matching.ReferrerStatuses, "[{(none) 3}]", nil)
	equal("updates", matching.Updates, 2, nil)
	devices, err := o.Reports.Devices(t.Context(), week.Account, week.Scope)
	equal("models", devices.Models, "[{m   6 2}]", err)
	equal("carriers", devices.Carriers, "[{262-01 8}]", err)
	equal("connections", devices.Connectivity, "[{wifi 8}]", err)
	history, err := reports.HistoryOf(q, o.ID, "alice")
	equal("the customer's revenue", history.Revenue, 42*money.Unit, err)
	equal("the customer's purchases and refunds", [2]int64{history.Purchases, history.Refunds}, "[6 6]", err)

	o.Advance(2 * day)
	o.Run("rollups")
	wantTotals()
	eraseEach(o, "devices", `SELECT DISTINCT device_id FROM app_installs`)
	rebuild(o)
	wantTotals()
}
