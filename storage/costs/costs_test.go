package costs_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
	"tapline/storage/storagetest"
)

const account = 1

type fixture struct {
	*storagetest.DB
	t testing.TB
}

func open(t testing.TB) fixture {
	db := storagetest.Open(t)
	db.Exec(`INSERT INTO users (id, username, email, currency, created_at) VALUES (1, 'acme', 'acme@example.com', 'USD', 1)`)
	return fixture{db, t}
}

func (f fixture) store(list ...costs.Cost) {
	f.t.Helper()
	f.Write(func(tx *storage.Tx) error { return costs.Store(tx, account, list...) })
}

func (f fixture) sum(first, last string, by costs.By) []costs.Spend {
	f.t.Helper()
	sums, err := costs.Sum(f.Read(), account, first, last, by)
	if err != nil {
		f.t.Fatal(err)
	}
	return sums
}

func TestBetweenGivesEachDayInTheAccountsCurrency(t *testing.T) {
	f := open(t)
	f.Exec(`INSERT INTO fx_rates (currency, date, rate) VALUES ('USD', 1798675200000, '1.25'), ('USD', 1798761600000, '1.5')`)
	f.store(
		costs.Cost{Date: "2026-12-30", LastDate: "2027-01-02", Network: "Facebook", Campaign: "Spring", Currency: "EUR", Amount: 8 * money.Unit},
		costs.Cost{Date: "2027-01-01", Network: "tiktok", Campaign: "Duet", Adgroup: "A", Currency: "TWD", Amount: 5, Clicks: 2},
	)
	got, err := costs.Between(f.Read(), account, "2026-12-31", "2027-01-01")
	want := []costs.Spend{
		{Date: "2026-12-31", Network: "meta", Campaign: "Spring", Name: "Spring", Amount: 2_500_000, Spread: true},
		{Date: "2027-01-01", Network: "meta", Campaign: "Spring", Name: "Spring", Amount: 3_000_000, Spread: true},
		{
			Date: "2027-01-01", Network: "tiktok", Campaign: "Duet", Name: "Duet", Adgroup: "A", Clicks: 2,
			Unconverted: []money.Unconverted{{Currency: "TWD", Amount: 5, Count: 1}},
		},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestASpreadCostAddsUpExactly(t *testing.T) {
	f := open(t)
	f.store(costs.Cost{
		Date: "2026-01-27", LastDate: "2026-03-03", Network: "meta", Campaign: "A", Currency: "USD", Amount: 100_010_000, Clicks: 7,
	})
	days := f.sum("2026-01-01", "2026-12-31", costs.ByDate)
	if whole := f.sum("2026-01-01", "2026-12-31", 0); whole[0].Amount != 100_010_000 || whole[0].Clicks != 7 || len(days) != 36 {
		t.Errorf("got %+v over %d days", whole, len(days))
	}
	if days[0].Amount != 2_770_000 || days[35].Amount != 2_780_000 || days[35].Date != "2026-03-03" || !days[35].Spread {
		t.Errorf("got %+v to %+v", days[0], days[35])
	}
}

func TestAPlanHoldsOnlyForWhatItSaw(t *testing.T) {
	f := open(t)
	cost := costs.Cost{Date: "2027-01-01", Network: "meta", Campaign: "A", Currency: "USD", Amount: 5}
	var upload costs.Upload
	if err := upload.Add(cost); err != nil {
		t.Fatal(err)
	}
	plan, _, err := upload.Plan(f.Read(), account)
	f.store(cost)
	stale := f.Update(t.Context(), func(tx *storage.Tx) error { return plan.Apply(tx, account) })
	if err != nil || !errors.Is(stale, costs.ErrStalePlan) || f.sum("2027-01-01", "2027-01-01", 0)[0].Amount != 5 {
		t.Errorf("got %v and %v", err, stale)
	}
}

// BenchmarkAYear has 366 days of 50 campaigns with 20 ads each.
func BenchmarkAYear(b *testing.B) {
	f := open(b)
	f.Exec(`INSERT INTO fx_rates (currency, date, rate) VALUES ('USD', 1, '1.25')`)
	upload := costs.Upload{Scope: costs.SameCampaigns}
	for i := range 366 * 1000 {
		day, ad := time.Date(2024, 1, 1+i/1000, 0, 0, 0, 0, time.UTC), i%1000
		if err := upload.Add(costs.Cost{
			Date: day.Format(time.DateOnly), Network: "meta", Campaign: fmt.Sprint("Campaign ", ad/20), Adgroup: fmt.Sprint("Ad set ", ad/5),
			Creative: fmt.Sprint("Ad ", ad), Currency: "EUR", Amount: money.Amount(i%5000+1) * 10_000, Impressions: int64(i % 9000), Clicks: 40,
		}); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("upload", func(b *testing.B) {
		for b.Loop() {
			plan, _, err := upload.Plan(f.Read(), account)
			f.Write(func(tx *storage.Tx) error {
				err = errors.Join(err, plan.Apply(tx, account))
				b.ReportMetric(float64(tx.Held().Milliseconds()), "writer-ms")
				return err
			})
		}
	})
	for name, by := range map[string]costs.By{
		"campaigns": costs.ByNetwork | costs.ByCampaign, "campaigns by day": costs.ByCampaign | costs.ByDate,
		"ads": costs.ByCampaign | costs.ByAdgroup | costs.ByCreative, "everything": ^costs.By(0),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f.sum("2024-01-01", "2024-12-31", by)
			}
		})
	}
}
