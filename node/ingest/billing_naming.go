package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/backlog"
	"tapline/storage/revenue"
)

// A sale can come before the identify, the alias or the checkout that says whose it is.
// Until then its buyer's ids are kept, and news of any of them has it named again.

const buyersSales = backlog.Kind[buyerWalk]("activity.buyer")

type buyerWalk struct {
	BuyerID storage.Text
	After   int64
}

// nameSale books a stored sale under the best customer, given one more report of its buyer.
func nameSale(tx *storage.Tx, sale activity.Event, reported revenue.Buyer) error {
	earlier, meanwhile, err := revenue.UnsettledBuyer(tx, sale.Seq)
	if err != nil {
		return err
	}
	buyer := earlier.With(reported)
	chosen, err := chooseCustomer(tx, sale, buyer)
	if err != nil {
		return err
	}
	if current := sale.CustomerID; current != "" && current != meanwhile && current != chosen.customer {
		known, err := revenue.IsKnownCustomer(tx, sale.AccountID, current)
		if err != nil {
			return err
		} else if known { // another report of the sale has named them
			chosen = choice{customer: current, settled: true}
		}
	}
	if chosen.customer != "" && chosen.customer != sale.CustomerID {
		changed := sale
		changed.CustomerID, changed.Terms.NamesCustomer = chosen.customer, sale.StoreOnly
		if _, err := live(sale).change(tx, changed); err != nil {
			return err
		}
		sale = changed
	}
	if !chosen.settled {
		return revenue.SetUnsettledBuyer(tx, sale, buyer)
	}
	if err := revenue.SetUnsettledBuyer(tx, sale, revenue.Buyer{}); err != nil || !chosen.named {
		return err
	}
	_, err = claimHandles(tx, sale.AccountID, earlier.Handles, chosen)
	return err
}

// claimHandles has a buyer's handles stand for a customer, unless they stand for a better one.
func claimHandles(tx *storage.Tx, accountID int64, handles []storage.Text, chosen choice) (claimed bool, err error) {
	for _, handle := range handles {
		owner, err := revenue.HandleOwner(tx, accountID, handle)
		if err != nil {
			return false, err
		}
		known, err := revenue.IsKnownCustomer(tx, accountID, owner)
		if err != nil {
			return false, err
		} else if owner != "" && (known || !chosen.settled) {
			continue
		}
		if err := revenue.SetHandleOwner(tx, accountID, handle, chosen.customer); err != nil {
			return false, err
		}
		if err := nameSalesOf(tx, accountID, handle); err != nil {
			return false, err
		}
		claimed = true
	}
	return claimed, nil
}

// nameSalesOf is for an id that has become known, or has been given an owner.
func nameSalesOf(tx *storage.Tx, accountID int64, buyerID storage.Text) error {
	first, err := revenue.NextUnsettled(tx, accountID, buyerID, 0)
	if first == 0 {
		return err
	}
	_, err = buyersSales.Begin(tx, accountID, string(buyerID), &buyerWalk{BuyerID: buyerID}, nameSomeSales)
	return err
}

func nameSomeSales(tx *storage.Tx, accountID int64, walk *buyerWalk) (done bool, err error) {
	for {
		seq, err := revenue.NextUnsettled(tx, accountID, walk.BuyerID, walk.After)
		if seq == 0 {
			return true, err
		}
		sale, err := activity.EventBySeq(tx, seq)
		if sale == nil { // its ids went with it
			return true, err
		}
		if err := nameSale(tx, *sale, revenue.Buyer{}); err != nil {
			return false, err
		}
		if walk.After = seq; tx.ShouldYield() {
			return false, nil
		}
	}
}
