package costs_test

import (
	"reflect"
	"testing"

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
