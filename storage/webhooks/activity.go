package webhooks

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
	"tapline/storage/money"
)

type eventData struct {
	account
	Event eventFacts `json:"event"`
}

type eventFacts struct {
	ID                    string               `json:"id"`
	Type                  activity.EventType   `json:"type"`
	Name                  storage.Text         `json:"event_name"`
	Revenue               *money.Amount        `json:"revenue"`
	Currency              storage.Text         `json:"currency"`
	RevenueBase           *money.Amount        `json:"revenue_base"`
	Proceeds              *money.Amount        `json:"proceeds"`
	ProceedsBase          *money.Amount        `json:"proceeds_base"`
	Trial                 storage.Text         `json:"trial"`
	TransactionType       storage.Text         `json:"transaction_type"`
	TransactionID         storage.Text         `json:"transaction_id"`
	OriginalTransactionID storage.Text         `json:"original_transaction_id"`
	ProductID             storage.Text         `json:"product_id"`
	Store                 storage.Text         `json:"store"`
	Source                storage.Text         `json:"source"`
	ReportedBy            storage.Text         `json:"reported_by"`
	CustomerID            storage.Text         `json:"customer_id"`
	InstallID             storage.Text         `json:"install_id"`
	Slug                  storage.Text         `json:"slug"`
	OpenSlug              storage.Text         `json:"open_slug"`
	AdCampaign            *installs.AdCampaign `json:"ad_campaign,omitempty"`
	ClientTimestamp       storage.Text         `json:"client_timestamp"`
	Metadata              storage.JSON         `json:"metadata"`
	CreatedAt             storage.Time         `json:"created_at"`
}

var eventNames = map[activity.EventType]Event{activity.Conversion: EventConversion, activity.Lead: EventLead}

// QueueEvent queues a newly stored conversion or lead, and ignores other events.
func QueueEvent(tx *storage.Tx, e activity.Event) error {
	if eventNames[e.Type] == "" {
		return nil
	}
	if e.Seq != 0 { // the refund of an erased purchase has no row, and is nobody's
		read := func() (*Conversion, error) { return eventConversion(tx, e) }
		if err := queueConversion(tx, e.AccountID, eventNames[e.Type], read); err != nil {
			return err
		}
	}
	a, err := audienceOf(tx, e.AccountID, eventNames[e.Type])
	if a == nil {
		return err
	}
	link, err := linkBySeq(tx, cmp.Or(e.MatchedLinkSeq, e.OpenLinkSeq))
	if err != nil {
		return err
	}
	campaign, err := installs.CampaignBySeq(tx, e.AdCampaignSeq)
	if err != nil {
		return err
	}
	who := named{DeviceID: e.DeviceID, InstallID: e.InstallID, ClickID: e.WebClickID, CustomerID: e.CustomerID}
	return a.tell(tx, link, who, eventData{a.account(), eventFacts{
		ID: e.ID, Type: e.Type, Name: e.Name, Revenue: e.Revenue, Currency: e.Currency, RevenueBase: e.RevenueBase,
		Proceeds: e.Proceeds, ProceedsBase: e.ProceedsOf(e.RevenueBase), Trial: e.Trial,
		TransactionType: e.TransactionType, TransactionID: e.TransactionID, OriginalTransactionID: e.OriginalTransactionID,
		ProductID: e.ProductID, Store: e.Store, Source: e.Source, ReportedBy: e.Reporter(),
		CustomerID: e.CustomerID, InstallID: e.InstallID,
		AdCampaign: campaign,
		Slug:       e.MatchedSlug, OpenSlug: e.OpenSlug, ClientTimestamp: e.ClientTimestamp, Metadata: e.Metadata, CreatedAt: e.CreatedAt,
	}})
}

// EventChanged is ConversionChanged for any event that has been saved. For a new one, stored is the zero value.
func EventChanged(tx *storage.Tx, stored, changed activity.Event) error {
	if stored.Seq == 0 || eventNames[changed.Type] == "" {
		return nil
	}
	return ConversionChanged(tx, changed.AccountID, changed.ID)
}

type openData struct {
	account
	Open openFacts `json:"open"`
}

type openFacts struct {
	ID         string       `json:"id"`
	Slug       string       `json:"slug"`
	ClickID    storage.Text `json:"click_id"`
	InstallID  storage.Text `json:"install_id"`
	DeviceID   storage.Text `json:"device_id"`
	AppVersion storage.Text `json:"app_version"`
	OS         storage.Text `json:"os"`
	CreatedAt  storage.Time `json:"created_at"`
}

// QueueOpen queues AppOpened.
func QueueOpen(tx *storage.Tx, o activity.Open) error {
	a, err := audienceOf(tx, o.AccountID, AppOpened)
	if a == nil {
		return err
	}
	link, err := linkBySeq(tx, &o.LinkSeq)
	if err != nil {
		return err
	}
	return a.tell(tx, link, named{DeviceID: o.DeviceID, InstallID: o.InstallID, ClickID: o.ClickID},
		openData{a.account(), openFacts{o.ID, o.Slug, o.ClickID, o.InstallID, o.DeviceID, o.AppVersion, o.OS, o.CreatedAt}})
}

type referralData struct {
	account
	Referral    referralFacts `json:"referral"`
	ProcessedAt storage.Time  `json:"processed_at"`
}

type referralFacts struct {
	ID              string       `json:"id"`
	ReferrerID      storage.Text `json:"referrer_customer_id"`
	RefereeID       storage.Text `json:"referee_customer_id"`
	InstallID       string       `json:"install_id"`
	MatchSource     storage.Text `json:"match_source"`
	MatchConfidence storage.Text `json:"match_confidence"`
	FraudFlags      []string     `json:"fraud_flags"`
	CreatedAt       storage.Time `json:"created_at"`
	Link            linkName     `json:"link"`
}

// QueueReferral queues ReferralConverted if r, which has replaced was, is newly
// converted. Either can be nil.
func QueueReferral(tx *storage.Tx, was, r *activity.Referral) error {
	if r == nil || r.Status != activity.ReferralConverted || was != nil && was.Status == activity.ReferralConverted {
		return nil
	}
	a, err := audienceOf(tx, r.AccountID, ReferralConverted)
	if a == nil {
		return err
	}
	link, err := linkBySeq(tx, &r.LinkSeq)
	if err != nil {
		return err
	}
	return a.tell(tx, link, namedBy(r), referralData{a.account(), factsOfReferral(r), tx.Now()})
}
