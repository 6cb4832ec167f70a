package ingest

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// completes reports whether an event and its twin are reports of one transaction
// of which each can know something that the other does not.
func completes(event, twin activity.Event) bool {
	if event.TransactionID == "" || twin.TransactionID == "" { // they share a client id, as a shop's page and its server can
		return event.TransactionType != "" && event.TransactionType == twin.TransactionType && event.Proof() != twin.Proof()
	}
	return event.TransactionID == twin.TransactionID &&
		event.TransactionType == twin.TransactionType && (event.Source == activity.FromStore || event.Proof() != twin.Proof())
}

// joinReports makes one row of two reports, with the better proof's word on the money
// and the app's on the person. The result is the same in either order.
func joinReports(tx *storage.Tx, twin booked, event activity.Event) (revenue.Outcome, error) {
	joined := twin.Event
	switch {
	case twin.Terms.Inferred == activity.FromUpgrade: // an estimate gives way to a better one, and to any report
		if event.Terms.Inferred != "" && event.Terms.Share == twin.Terms.Share {
			return revenue.Duplicate, nil
		}
		joined = event
		joined.Seq, joined.ID, joined.RevenueBase, joined.BaseCurrency = twin.Seq, twin.ID, twin.RevenueBase, twin.BaseCurrency
	case event.Terms.Inferred == activity.FromUpgrade:
		return revenue.Duplicate, nil
	default:
		joinPerson(&joined, event)
		joinMoney(&joined, twin.Event, event)
	}
	if joined.StoreOnly && !joined.Terms.NamesCustomer { // its purchase may be gone
		joined.CustomerID = twin.CustomerID
	}
	markSandbox(&joined)
	return twin.change(tx, joined)
}

// joinPerson takes who bought from the first report that came from the buyer's side,
// and what that lacks from the other.
func joinPerson(joined *activity.Event, event activity.Event) {
	first, other := *joined, event
	if first.StoreOnly && !other.StoreOnly || first.StoreOnly == other.StoreOnly && other.ReceivedAt() < first.ReceivedAt() {
		first, other = other, first
	}
	if !other.StoreOnly && other.ReceivedAt().Sub(first.ReceivedAt()) > QueueLife {
		other = first // a restore, which must not bring back what retention took
	}
	origin := first
	if !hasOrigin(first) && hasOrigin(other) {
		origin = other
	}
	if hasOrigin(origin) {
		joined.Credit, joined.LinkOpen, joined.WebClickID = origin.Credit, origin.LinkOpen, origin.WebClickID
		joined.DeviceID = origin.DeviceID
	} else if first.OpenAt != 0 {
		joined.LinkOpen = first.LinkOpen
	}
	joined.Source, joined.StoreOnly = origin.Source, first.StoreOnly
	joined.IPRaw, joined.SDKName, joined.SDKVersion = origin.IPRaw, origin.SDKName, origin.SDKVersion
	joined.SessionID = origin.SessionID
	joinCustomer(joined, first, other)
	joined.Terms.NamesCustomer = joined.StoreOnly && joined.CustomerID != ""
	joined.Name, joined.ClientTimestamp = first.Name, first.ClientTimestamp
	joined.ClientEventID = cmp.Or(first.ClientEventID, other.ClientEventID)
	if joined.Metadata = first.Metadata; first.Metadata == "" || first.Metadata == onlySandbox {
		joined.Metadata = cmp.Or(other.Metadata, first.Metadata)
	}
	if joined.Terms.Received != 0 || event.Terms.Received != 0 {
		joined.Terms.Received = first.ReceivedAt()
	}
}

// joinCustomer takes a server's word on who paid, and else the first that names anyone.
func joinCustomer(joined *activity.Event, first, other activity.Event) {
	if other.Reporter() == activity.ReportedByServer && first.Reporter() != activity.ReportedByServer {
		first, other = other, first
	}
	joined.CustomerID = cmp.Or(ownCustomer(first), ownCustomer(other))
	joined.CustomerImplied = joined.CustomerID == "" && (first.IsBlanked() || other.IsBlanked())
}

// hasOrigin reports whether a report named its install, its device or its tap.
func hasOrigin(event activity.Event) bool {
	return event.Basis == activity.ByInstall || event.Basis == activity.ByDevice || event.WebClickID != "" ||
		event.DeviceID != "" && !event.StoreOnly
}

func joinMoney(joined *activity.Event, twin, event activity.Event) {
	best, other := twin, event
	if event.Proof() > twin.Proof() {
		best, other = event, twin
	}
	joined.ReportedBy, joined.TransactionID = best.Reporter(), cmp.Or(joined.TransactionID, event.TransactionID)
	if best.Source == activity.FromStore {
		joined.Source = activity.FromStore
	}
	// Nobody hears of a transaction before it happens.
	joined.CreatedAt = min(twin.CreatedAt, event.CreatedAt)
	joined.Store, joined.Trial = cmp.Or(best.Store, other.Store), cmp.Or(best.Trial, other.Trial)
	joined.ProductID, joined.Quantity = cmp.Or(best.ProductID, other.ProductID), cmp.Or(best.Quantity, other.Quantity)
	joined.PurchaseType = cmp.Or(best.PurchaseType, other.PurchaseType)
	joined.OriginalTransactionID = cmp.Or(best.OriginalTransactionID, other.OriginalTransactionID)
	if joined.Store == activity.Play && joined.OriginalTransactionID == activity.FirstOrder(event.TransactionID) {
		joined.OriginalTransactionID = cmp.Or(other.OriginalTransactionID, best.OriginalTransactionID) // the token
	}
	if joined.Environment = cmp.Or(best.Environment, other.Environment); other.Environment == activity.Sandbox {
		joined.Environment = activity.Sandbox // Play does not always say
	}
	joinTerms(&joined.Terms, best.Terms, other.Terms)

	priced := twin
	if cmp.Or(cmp.Compare(priceProof(event), priceProof(twin)), cmp.Compare(event.Terms.AsOf, twin.Terms.AsOf)) > 0 {
		priced = event
	}
	joined.Revenue, joined.Currency, joined.Terms.Share = priced.Revenue, priced.Currency, priced.Terms.Share
	joined.Proceeds = cmp.Or(priced.Proceeds, twin.ProceedsOf(priced.Revenue), event.ProceedsOf(priced.Revenue))
	if joined.Terms.PricedBy = cmp.Or(priced.Terms.PricedBy, priced.Reporter()); joined.Terms.PricedBy == joined.ReportedBy {
		joined.Terms.PricedBy = ""
	}
}

func joinTerms(joined *activity.Terms, best, other activity.Terms) {
	joined.Starts, joined.Ends = cmp.Or(best.Starts, other.Starts), cmp.Or(best.Ends, other.Ends)
	if other.AsOf > best.AsOf {
		joined.Starts = cmp.Or(other.Starts, best.Starts)
	}
	joined.AsOf, joined.Refunded = max(best.AsOf, other.AsOf), max(best.Refunded, other.Refunded)
	joined.IsRenewal = best.IsRenewal || other.IsRenewal
	joined.IsUpgrade = best.IsUpgrade || other.IsUpgrade
	joined.WasUpgraded = best.WasUpgraded || other.WasUpgraded
	if best.Inferred != other.Inferred { // one of them was reported
		joined.Inferred = ""
	}
}

// priceProof ranks an event's amount. A store's refund of a share is better than
// a server's word, and not as good as the amount that was really paid back.
func priceProof(event activity.Event) int {
	rank := func(reporter storage.Text) int { return 2 * (&activity.Event{ReportedBy: reporter}).Proof() }
	switch {
	case event.Terms.Share != activity.Share{}:
		return rank(activity.ReportedByServer) + 1
	case event.Revenue == nil:
		return -1
	}
	return rank(cmp.Or(event.Terms.PricedBy, event.Reporter()))
}
