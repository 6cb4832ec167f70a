package ingest

import (
	"reflect"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/reports"
)

// A server can report a purchase before the app reports the tap that led to it. A later
// touch earns nothing, so that a long-time customer's history does not move to a new link.
const touchGrace = 24 * time.Hour

// Many apps sell first, and ask the buyer to sign in afterwards.
const signInGrace = 24 * time.Hour

// lastTouchFor is the time of the latest touch that can earn an event.
func lastTouchFor(event activity.Event) storage.Time {
	if mayBeRestored := event.Terms.Received != 0 && !event.StoreOnly; mayBeRestored {
		return event.CreatedAt.Add(purchaseHeadStart)
	}
	return event.ReceivedAt().Add(touchGrace)
}

// followCustomer gives an event that no purchase precedes its customer, and their first credit if it has none.
func followCustomer(q storage.Querier, event activity.Event) (activity.Event, error) {
	if event.Basis == activity.ByPurchase { // which is gone
		return event, nil
	}
	if event.Type == activity.Conversion && event.IsUnnamed() && (event.InstallID != "" || event.DeviceID != "") {
		customerID, err := activity.IdentifiedAround(q, event, event.CreatedAt.Add(signInGrace))
		if err != nil {
			return event, err
		}
		if customerID != "" {
			event.CustomerID, event.CustomerImplied = customerID, true
		} else if event, err = withoutImpliedCustomer(q, event); err != nil {
			return event, err
		}
	}
	return withFirstCredit(q, event, lastTouchFor(event))
}

// withoutImpliedCustomer is for a conversion whose identify has moved to another install.
// If its own install is gone, retention has taken the identify too, and the customer stays.
func withoutImpliedCustomer(q storage.Querier, event activity.Event) (activity.Event, error) {
	if !event.CustomerImplied {
		return event, nil
	}
	install, err := installOf(q, event, true)
	if install != nil {
		event.CustomerID, event.CustomerImplied, event.Credit = "", false, event.Own()
	}
	return event, err
}

// followPurchaser is followCustomer for an event that has inherited from a purchase.
func followPurchaser(q storage.Querier, event, purchase activity.Event) (activity.Event, error) {
	if event.IsUnnamed() { // an identify may have implied one before the purchase arrived
		event.CustomerID, event.CustomerImplied = "", false
	}
	if !namesSubscriber(event, purchase) {
		return event, nil
	}
	return withFirstCredit(q, event, lastTouchFor(purchase))
}

// namesSubscriber reports whether a renewal knows the customer, and its first purchase does not.
func namesSubscriber(event, purchase activity.Event) bool {
	return event.TransactionType == activity.Purchase && event.CustomerID != "" && purchase.CustomerID == ""
}

// withFirstCredit leaves an event whose customer retention has blanked as it is.
func withFirstCredit(q storage.Querier, event activity.Event, lastTouch storage.Time) (activity.Event, error) {
	if event.CustomerID == "" || event.Own().IsEarned() {
		return event, nil
	}
	touches, err := activity.FirstTouchesOf(q, event.AccountID, event.CustomerID)
	if event.Credit = event.Own(); err != nil {
		return event, err
	}
	if first := touches.Credit(lastTouch); first != nil {
		event.ByCustomer, event.AdCampaignSeq = true, first.AdCampaignSeq
		event.MatchedLinkSeq, event.MatchedSlug, event.MatchedClickID = first.MatchedLinkSeq, first.MatchedSlug, first.MatchedClickID
	}
	return event, nil
}

// keepOrigins stores where a lead or a conversion counts by first touch and in ltv.
func keepOrigins(tx *storage.Tx, stored, event activity.Event) (changed bool, err error) {
	if event.Type != activity.Lead && event.Type != activity.Conversion {
		return false, nil
	}
	var before []activity.EventOrigin
	if stored.Seq != 0 {
		if before, err = activity.OriginsOf(tx, event.Seq); err != nil {
			return false, err
		}
	}
	after, known, err := originsOf(tx, event)
	if lostCustomer := stored.CustomerID != "" && event.CustomerID == ""; err != nil || !known && !lostCustomer {
		return false, err
	}
	if len(before)+len(after) == 0 || reflect.DeepEqual(before, after) {
		return false, nil
	}
	if stored.Seq != 0 && event.ByCustomer { // the rollups hold its first touch's match source and country
		if err := reports.InvalidateRollups(tx, event.AccountID, event.CreatedAt); err != nil {
			return false, err
		}
	}
	return true, activity.SetOrigins(tx, event.Seq, after)
}

// originsOf is not known for an event with no customer, or whose purchase is gone.
func originsOf(q storage.Querier, event activity.Event) (origins []activity.EventOrigin, known bool, err error) {
	lastTouch := lastTouchFor(event)
	if event.Basis == activity.ByPurchase {
		purchase, err := activity.ParentEvent(q, event)
		if purchase == nil {
			return nil, false, err
		}
		if !namesSubscriber(event, *purchase) {
			origins, err = activity.OriginsOf(q, purchase.Seq)
			return origins, true, err
		}
		lastTouch = lastTouchFor(*purchase)
	}
	if event.CustomerID == "" {
		return nil, false, nil
	}
	touches, err := activity.FirstTouchesOf(q, event.AccountID, event.CustomerID)
	if err != nil {
		return nil, false, err
	}
	if first := touches.Credit(lastTouch); first != nil && (event.ByCustomer || !isCreditOf(event, *first)) {
		origins = append(origins, activity.EventOrigin{Role: activity.FirstTouch, Origin: first.Origin})
	}
	home := touches.Install(lastTouch)
	if home == nil || event.Type != activity.Conversion {
		return origins, true, nil
	}
	stays, err := addsToOwnInstall(q, event, *home)
	if !stays {
		origins = append(origins, activity.EventOrigin{Role: activity.Cohort, Origin: home.Origin})
	}
	return origins, true, err
}

func isCreditOf(event activity.Event, touch activity.Touch) bool {
	return event.MatchedClickID == touch.MatchedClickID && reflect.DeepEqual(event.MatchedLinkSeq, touch.MatchedLinkSeq) &&
		reflect.DeepEqual(event.AdCampaignSeq, touch.AdCampaignSeq)
}

// addsToOwnInstall reports whether a conversion's value goes to its own install, and not to its customer's.
func addsToOwnInstall(q storage.Querier, event activity.Event, home activity.Touch) (bool, error) {
	if event.InstallID == "" || event.Source == activity.FromWeb {
		return false, nil
	} else if event.InstallID == home.InstallID {
		return true, nil
	}
	own, err := storage.Optional(installs.ByID(q, event.AccountID, string(event.InstallID)))
	if own == nil {
		wasSwept := event.Platform != ""
		return wasSwept, err
	}
	return own.IsFirst() && (own.IsEarned() || !home.Earned), nil
}
