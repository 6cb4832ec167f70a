package reports_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"tapline/node/reports"
	"tapline/testenv"
	"tapline/testenv/pagetest"
)

func TestCalibrationSetsStatedProbabilitiesAgainstProvenLinks(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	const page = "/dashboard/orchard/overview/quality"
	owner.Get(page).Says(http.StatusOK, "No proven match has a probability")
	shadows := []string{
		`{"probability":1,"same_link":true}`, `{"probability":0.99,"same_link":true}`,
		`{"probability":0.8,"same_link":true}`, `{"probability":0.85,"same_link":false}`,
		`{"probability":0.87,"same_link":true}`, `{"probability":0.799,"same_link":true}`,
		`{"probability":0,"same_link":false}`,
		`{"confidence":"high","agree":true}`, // decided by points
	}
	for i, shadow := range shadows {
		device := fmt.Sprint("phone", i)
		account.SDK.Post("app-installs", object{"os": "ios", "device_id": device}).Want(http.StatusOK)
		n.Exec(`UPDATE app_installs SET fp_shadow_agree = 0, match_details = json_set(match_details, '$.shadow', json(?))
			WHERE device_id = ?`, shadow, device)
	}
	check := func(when string) {
		t.Helper()
		want := []reports.Band{
			{From: 0.99, To: 1, Installs: 2, Stated: 0.995, Right: 2},
			{From: 0.8, To: 0.9, Installs: 3, Stated: 0.84, Right: 2},
			{From: 0.6, To: 0.8, Installs: 1, Stated: 0.799, Right: 1},
			{From: 0, To: 0.4, Installs: 1, Stated: 0, Right: 0},
		}
		week := spanOf(n, "")
		quality := testenv.Must(n.Reports.Quality(t.Context(), week.Account, week.Scope))
		if !slices.Equal(quality.Calibration, want) {
			t.Errorf("%s: got %+v, want %+v", when, quality.Calibration, want)
		}
		owner.Get(page).Says(http.StatusOK, "80% to 90%", "84%", "66.7%")
	}
	check("at first")
	for i := range shadows {
		account.Owner.Delete(fmt.Sprint("devices/phone", i)).Want(http.StatusOK)
	}
	n.Settle()
	n.WantCount(0, `SELECT count(*) FROM app_installs`)
	check("after the erasures")
}
