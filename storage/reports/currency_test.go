package reports

import (
	"errors"
	"math"
	"runtime"
	"testing"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/money"
	"tapline/testenv"
)

const frozenLinks = 3000

// addFrozen gives each link a euro on two frozen days. A euro bought 2 dollars or
// 100 yen on the first, and twice that on the second.
func (f fixture) addFrozen() {
	f.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
		INSERT INTO link_daily (user_id, link_seq, day, platform, revenue, reopen_revenue)
		SELECT 1, i, value, 'other', 1000000, 1000000 FROM n, json_each(json_array(?2 - ?3, ?2))`, frozenLinks, int64(theDay), oneDay)
	f.Exec(`INSERT INTO rollup_state (user_id, through_day, frozen_through, building_day, revision, reengagement_hours, links_only_through)
		VALUES (1, ?1, ?1, ?1, 0, 168, ?1)`, int64(theDay))
}

func (f fixture) addRates() {
	f.Exec(`INSERT INTO fx_rates (currency, date, rate) VALUES ('EUR', 1, '1'), ('USD', 1, '2'), ('JPY', 1, '100'), ('USD', ?1, '4'), ('JPY', ?1, '200')`, int64(theDay))
}

func setCurrency(tx *storage.Tx, currency string) error {
	account, err := accounts.ByID(tx, 1)
	if err != nil {
		return err
	}
	if err := accounts.SetCurrency(tx, 1, currency); err != nil {
		return err
	}
	return ConvertFrozen(tx, 1, account.Currency, currency)
}

// changeCurrency leaves the writer no time, so that the change converts one step.
func (f fixture) changeCurrency(currency string) {
	f.Write(func(tx *storage.Tx) error {
		for !tx.ShouldYield() {
			runtime.Gosched()
		}
		return setCurrency(tx, currency)
	})
}

func (f fixture) wantRevenue(units money.Amount) {
	f.t.Helper()
	result, err := Read(f.Read(), Query{AccountID: 1, Edges: []storage.Time{0, math.MaxInt64}, Metrics: []Metric{Revenue}})
	if f.check(err); result.Groups[Key{}].Revenue != units*money.Unit {
		f.t.Errorf("revenue is %s, want %d", result.Groups[Key{}].Revenue, units)
	}
}

func TestFrozenRevenueIsRightWhileChangesOfCurrencyOvertakeEachOther(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	f := newFixture(t)
	f.addFrozen()
	f.addRates()
	f.changeCurrency("USD")
	if n := f.Count(`SELECT count(*) FROM link_daily WHERE revenue != 1000000`); n != linksPerStep {
		t.Errorf("one step converted %d totals", n)
	}
	f.wantRevenue(frozenLinks * 6)
	f.slice()
	f.wantRevenue(frozenLinks * 6)
	f.changeCurrency("JPY")
	f.wantRevenue(frozenLinks * 300)
	f.changeCurrency("EUR")
	f.wantRevenue(frozenLinks * 2)
	f.changeCurrency("USD")

	// A late purchase of 8 dollars, for a total that is still in euros.
	f.Write(func(tx *storage.Tx) error {
		return Adding(tx, Events, func() error {
			_, err := tx.Exec(`INSERT INTO events (id, user_id, created_at, type, transaction_type, revenue, currency, revenue_base, base_currency, matched_link_seq)
				VALUES ('late', 1, ?, 'conversion', 'purchase', 8000000, 'USD', 8000000, 'USD', 1)`, int64(theDay-oneDay))
			return err
		})
	})
	f.wantRevenue(frozenLinks*6 + 8)
	for f.slice() {
	}
	f.wantRevenue(frozenLinks*6 + 8)
	if left, reopened := f.Count(`SELECT count(*) FROM unconverted_totals`), f.Count(`SELECT sum(reopen_revenue) FROM link_daily`); left != 0 || reopened != frozenLinks*6_000_000 {
		t.Errorf("%d spans are left, and reopen_revenue is %d", left, reopened)
	}
}

func TestFrozenRevenueNeedsRatesAndOtherTotalsDoNot(t *testing.T) {
	f := newFixture(t)
	f.addFrozen()
	if err := f.Update(t.Context(), func(tx *storage.Tx) error { return setCurrency(tx, "USD") }); !errors.Is(err, ErrNoRate) {
		t.Errorf("with no rates: %v", err)
	}
	f.Exec(`UPDATE link_daily SET revenue = 0, reopen_revenue = 0, clicks = 1`)
	f.changeCurrency("USD")
	if f.slice() {
		t.Error("work was queued with nothing to convert")
	}
}
