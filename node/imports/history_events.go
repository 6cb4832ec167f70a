package imports

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tapline/node/frame/fields"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/storage/privacy"
	"tapline/storage/reports"
	"tapline/storage/retention"
	"tapline/storage/revenue"
)

type event struct {
	ID                    string             `json:"id"`
	CreatedAt             storage.Time       `json:"created_at"`
	Type                  activity.EventType `json:"type"`
	Name                  storage.Text       `json:"event_name"`
	Revenue               *money.Amount      `json:"revenue"`
	Currency              storage.Text       `json:"currency"`
	RevenueBase           *money.Amount      `json:"revenue_base"`
	TransactionType       storage.Text       `json:"transaction_type"`
	PurchaseType          storage.Text       `json:"purchase_type"`
	Store                 storage.Text       `json:"store"`
	ProductID             storage.Text       `json:"product_id"`
	TransactionID         storage.Text       `json:"transaction_id"`
	OriginalTransactionID storage.Text       `json:"original_transaction_id"`
	Quantity              *int64             `json:"quantity"`
	InstallID             storage.Text       `json:"install_id"`
	DeviceID              storage.Text       `json:"device_id"`
	CustomerID            storage.Text       `json:"customer_id"`
	MatchedSlug           storage.Text       `json:"matched_slug"`
	Source                storage.Text       `json:"source"`
	ReportedBy            storage.Text       `json:"reported_by"` // from another Tapline
	WebClickID            storage.Text       `json:"web_click_id"`
	CreditedSlug          storage.Text       `json:"credited_slug"`
	ViaOpen               bool               `json:"via_open"`
	ClientEventID         storage.Text       `json:"client_event_id"`
	ClientTimestamp       storage.Text       `json:"client_timestamp"`
	Metadata              storage.JSON       `json:"metadata"`
}

func (e event) position() links.ImportPosition {
	return links.ImportPosition{Time: e.CreatedAt, ID: e.ID}
}
func (e event) slugs() []string { return []string{string(e.MatchedSlug), string(e.CreditedSlug)} }
func (e event) people() privacy.Names {
	return privacy.Names{retention.Device: e.DeviceID, retention.Install: e.InstallID, retention.Customer: e.CustomerID}
}

// store keeps the credit that the source gave, and derives nothing: its signup
// leads are rows of their own.
func (e event) store(b *batch) (bool, error) {
	stored := activity.Event{
		AccountID: b.accountID, CreatedAt: e.CreatedAt, Source: e.Source,
		DeviceID: fields.Identifier(e.DeviceID), WebClickID: e.WebClickID, RevenueBase: e.RevenueBase,
		EventReport: activity.EventReport{
			ID: e.ID, Type: e.Type, Name: e.Name, ClientEventID: e.ClientEventID,
			ClientTimestamp: e.ClientTimestamp, CustomerID: e.CustomerID,
			Metadata: e.Metadata, Revenue: e.Revenue, Currency: e.Currency,
			TransactionType: e.TransactionType, TransactionID: e.TransactionID,
			OriginalTransactionID: e.OriginalTransactionID, ProductID: e.ProductID,
			Quantity: e.Quantity, Store: e.Store, PurchaseType: e.PurchaseType,
		},
	}
	if activity.IsReporter(e.ReportedBy) {
		stored.ReportedBy = e.ReportedBy
	}
	if e.Type == activity.Conversion && e.TransactionType == "" {
		stored.TransactionType = activity.Purchase
	}
	if e.RevenueBase != nil { // a later change of currency has to know what it is in
		account, err := accounts.ByID(b.tx, b.accountID)
		if err != nil {
			return false, err
		}
		stored.BaseCurrency = storage.Text(account.Currency)
	} else if err := revenue.Price(b.tx, &stored); err != nil {
		return false, err
	}
	twins, err := activity.DuplicatedEvents(b.tx, b.accountID, stored.EventReport)
	if err != nil || len(twins) > 0 {
		return false, err
	}
	if erased, err := reports.ErasedRepeat(b.tx, b.accountID, stored.EventReport); erased != nil || err != nil {
		return false, err
	}
	if stored.Credit, err = e.credit(b); err != nil {
		return false, err
	}
	if stored.LinkOpen, err = e.reopening(b); err != nil {
		return false, err
	}
	if stored.Seq, err = activity.AddEvent(b.tx, stored); err != nil {
		return true, err
	}
	if err := ingest.NoteImported(b.tx, stored); err != nil || e.Type != activity.Identify || e.CustomerID == "" {
		return true, err
	}
	return true, e.identify(b)
}

func (e event) credit(b *batch) (credit activity.Credit, err error) {
	credit = activity.Credit{InstallID: e.InstallID, MatchedSlug: e.MatchedSlug, MatchedClickID: e.WebClickID}
	if credit.MatchedLinkSeq, err = b.linkSeq(e.MatchedSlug); err != nil || e.InstallID == "" {
		return credit, err
	}
	credit.Basis = activity.ByInstall
	install, err := storage.Optional(installs.ByID(b.tx, b.accountID, string(e.InstallID)))
	if install == nil {
		return credit, err
	}
	credit.Platform = installs.PlatformOf(install.OS)
	if credit.MatchedLinkSeq == nil {
		credit.AdCampaignSeq = install.AdCampaignSeq
	}
	if install.Matched && install.MatchedSlug == e.MatchedSlug {
		credit.MatchedClickID = install.MatchedClickID
	}
	return credit, nil
}

// reopening has the age zero, so that the event stays with its link under any window.
func (e event) reopening(b *batch) (open activity.LinkOpen, err error) {
	if !e.ViaOpen || e.CreditedSlug == "" {
		return open, nil
	}
	open = activity.LinkOpen{OpenSlug: e.CreditedSlug, OpenAt: e.CreatedAt, OpenAge: new(int64)}
	if open.OpenLinkSeq, err = b.linkSeq(e.CreditedSlug); err == nil {
		open.OpenClickID, err = links.OpenClick(b.tx, b.accountID, *open.OpenLinkSeq,
			e.DeviceID, e.InstallID, e.CreatedAt)
	}
	return open, err
}

// identify makes the customer known, so that their next identify is no signup.
func (e event) identify(b *batch) error {
	stored, err := activity.CustomerByID(b.tx, b.accountID, e.CustomerID)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	customer := stored
	customer.AccountID, customer.ID = b.accountID, e.CustomerID
	customer.Identified(activity.Profile{}, e.CreatedAt)
	if e.InstallID != "" && (customer.FirstInstallID == "" || e.CreatedAt < customer.FirstInstallAt) {
		customer.FirstInstallID, customer.FirstInstallAt = e.InstallID, e.CreatedAt
	}
	return activity.SaveCustomer(b.tx, stored, customer)
}

// checkCurrency refuses rows whose revenue_base is evidently in another currency
// than the account's. The API does not name it, but an amount in it is unconverted.
func checkCurrency(own string, rows []event) error {
	const telling = 5 * money.Unit // a smaller amount can round to itself
	rows = slices.DeleteFunc(slices.Clone(rows), func(e event) bool {
		return e.Currency == "" || e.Revenue == nil || e.RevenueBase == nil || *e.Revenue < telling
	})
	unconverted := func(e event) bool { return *e.Revenue == *e.RevenueBase }
	isOwn := func(e event) bool { return strings.EqualFold(string(e.Currency), own) }
	if slices.ContainsFunc(rows, func(e event) bool { return isOwn(e) && unconverted(e) }) ||
		!slices.ContainsFunc(rows, func(e event) bool { return isOwn(e) || unconverted(e) }) {
		return nil
	}
	return fmt.Errorf("the source does not count revenue in %s; give this account the source's currency", own)
}
