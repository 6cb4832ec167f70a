package sdkapi

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tapline/node/decisions/appstore"
	"tapline/storage/activity"
	"tapline/storage/links"
)

// storeKit confirms the signed transactions of one batch.
type storeKit struct {
	*Service
	ctx       context.Context
	accountID int64

	apps    []links.App // nil until they are needed
	failure error       // is not the sender's, and fails the whole batch
}

// confirm writes what Apple signed over a conversion. Its error is for the sender.
func (s *storeKit) confirm(report *activity.EventReport) error {
	transaction, err := appstore.Verifier{Roots: s.appleRoots}.Transaction(string(report.AppStoreJWS))
	if err != nil {
		return fmt.Errorf("app_store_jws %w", err)
	}
	if !s.hasBundle(transaction) {
		return fmt.Errorf("app_store_jws is for %s, which is the bundle id of none of the account's apps", transaction.BundleID)
	}
	if transaction.Confirm(report); report.Revenue == nil && report.TransactionType != activity.Cancel {
		return errors.New("app_store_jws holds no price, so revenue is required")
	}
	return nil
}

// hasBundle catches up first: the app drops a rejected purchase for good.
func (s *storeKit) hasBundle(transaction appstore.Transaction) bool {
	if s.apps == nil && s.failure == nil {
		if s.failure = s.replica.Cluster.CatchUp(s.ctx); s.failure == nil {
			s.apps, s.failure = links.Apps(s.replica.DB.Reader(s.ctx), s.accountID)
		}
	}
	return slices.ContainsFunc(s.apps, appstore.Subject{BundleID: transaction.BundleID}.IsFor)
}
