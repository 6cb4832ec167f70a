package demo

import (
	"fmt"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/money"
)

const (
	trialDays  = 3
	refundRate = 0.04
	keptShare  = 0.85 / 1.2 // of a price, after the store's share and tax
)

var stores = map[storage.Text]storage.Text{clicks.IOS: activity.AppStore, clicks.Android: activity.Play}

// product is a subscription if it has a period.
type product struct {
	id     storage.Text
	price  money.Amount
	period time.Duration
}

var products = choices[product]{
	{4, product{"plus_weekly", 599 * cent, 7 * day}},
	{3, product{"plus_monthly", 1499 * cent, 30 * day}},
	{3, product{"plus_yearly", 5999 * cent, 365 * day}},
	{1, product{"recipe_pack", 699 * cent, 0}},
}

// wanted is what tempts someone at the paywall, or nil. Those who stay are the likelier to.
func (s *story) wanted(u user) *product {
	rate := 0.05
	if u.stays >= trialDays {
		rate = 0.27
	}
	if !s.happens(rate * u.campaign.crowd.intent) {
		return nil
	}
	return products.pick(s.chance)
}

// mayBuy is one visit's chance that someone buys what they want.
func (s *story) mayBuy(tx *storage.Tx, u *user, at storage.Time, chance float64) error {
	bought := u.wants
	if bought == nil || !s.happens(chance) {
		return nil
	}
	u.wants = nil
	return s.buy(tx, *u, bought, at)
}

// buy has the app report the first transaction, and RevenueCat that one and all that follow.
func (s *story) buy(tx *storage.Tx, u user, bought *product, at storage.Time) error {
	sale := activity.EventReport{
		Type: activity.Conversion, Name: activity.Purchase, TransactionType: activity.Purchase, TransactionID: s.id("order-"),
		Revenue: new(bought.price), Currency: storage.Text(s.account.Currency),
		ProductID: bought.id, PurchaseType: "one_time", Store: stores[u.device.os], CustomerID: u.customerID,
	}
	if bought.period != 0 {
		sale.PurchaseType, sale.OriginalTransactionID = "subscription", sale.TransactionID
		sale.Revenue, sale.Trial = new(money.Amount(0)), activity.TrialStarted
	}
	if err := s.send(tx, u, at, []ingest.Item{{Report: sale}}); err != nil {
		return err
	} else if err := s.book(tx, sale, at); err != nil || bought.period == 0 {
		return err
	}
	return s.renew(tx, u, bought, sale, at.Add(trialDays*day))
}

// renew charges for each period from a trial's end, until its owner cancels or has a refund.
func (s *story) renew(tx *storage.Tx, u user, bought *product, sale activity.EventReport, at storage.Time) error {
	goesOn := 0.15
	if u.stays >= trialDays {
		goesOn = 0.58
	}
	sale.Revenue, sale.Trial = new(bought.price), activity.TrialConverted
	for n := 0; at <= s.Calendar.End && s.happens(goesOn); n++ {
		sale.TransactionID = storage.Text(fmt.Sprint(sale.OriginalTransactionID, "..", n))
		if err := s.book(tx, sale, at); err != nil {
			return err
		}
		if s.happens(refundRate) {
			sale.Name, sale.TransactionType, sale.Trial = activity.Refund, activity.Refund, ""
			return s.book(tx, sale, at.Add(s.within(3*day)))
		}
		at, goesOn, sale.Trial = at.Add(bought.period), 0.8, ""
	}
	return nil
}

func (s *story) book(tx *storage.Tx, sale activity.EventReport, at storage.Time) error {
	if at > s.Calendar.End {
		return nil
	}
	sale.At, sale.Proceeds = at, new(money.Amount(float64(*sale.Revenue/cent)*keptShare)*cent)
	return tx.AsOf(at, func() error {
		_, err := ingest.RecordSale(tx, ingest.Sale{AccountID: s.AccountID, ReportedBy: activity.ReportedByRevenueCat, Report: sale})
		return err
	})
}
