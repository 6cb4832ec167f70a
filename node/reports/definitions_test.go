package reports_test

import (
	"fmt"
	"net/http"
	"testing"

	"tapline/storage"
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
	period := reports.Period{AccountID: o.ID, To: storage.At(reporttest.Began.Add(day))}
	equal := func(figure string, got, want any, err error) {
		t.Helper()
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: %v, want %v: %v", figure, got, want, err)
		}
	}
	confidences, err := period.Confidences(q)
	o.Check(err)
	quality := map[string]int64{}
	for _, row := range confidences {
		quality[row.Platform] = row.Installs
	}
	for platform, want := range map[string]struct{ first, all int }{"ios": {3, 5}, "android": {2, 3}, "other": {1, 1}} {
		equal("match quality on "+platform, quality[platform], want.all, nil)
		listed, err := reports.ListInstalls(q, o.ID, reports.InstallFilter{Platform: platform}, 50, 0)
		equal("the list on "+platform, len(listed), want.all, err)
		members := 0
		err = period.EachMember(q, reports.CohortFilter{Platform: platform}, func(reports.Member) error {
			members++
			return nil
		})
		equal("the cohort on "+platform, members, want.first, err)
	}
	statuses, err := period.ReferrerStatuses(q)
	equal("referrer statuses", statuses, "[{not_reported 3}]", err)
	models, err := period.Models(q, 10)
	equal("models", models, []reports.Model{{Model: "m", Installs: 6, Reinstalls: 2}}, err)
	carriers, err := period.Carriers(q, 10)
	equal("carriers", carriers, "[{262-01 8}]", err)
	connections, err := period.Connectivity(q, 10)
	equal("connections", connections, "[{wifi 8}]", err)
	history, err := reports.HistoryOf(q, o.ID, "alice")
	equal("the customer's revenue", history.Revenue, 42*money.Unit, err)

	o.Advance(2 * day)
	o.Run("rollups")
	wantTotals()
	eraseEach(o, "devices", `SELECT DISTINCT device_id FROM app_installs`)
	rebuild(o)
	wantTotals()
}
