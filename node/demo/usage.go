package demo

import (
	"cmp"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
)

const day = 24 * time.Hour

var stores = map[storage.Text]storage.Text{clicks.IOS: "app_store", clicks.Android: "play"}

// use writes the sessions of one install, until its owner loses interest.
func (s *story) use(tx *storage.Tx, who passerby, launch ingest.Launch, installID storage.Text) error {
	report := launch.Report
	var customerID storage.Text
	leaves := 0.55 // after each session
	if s.happens(0.1) {
		leaves = 0.1
	}
	for at, first := launch.Received.Add(time.Minute), true; at <= s.End; at, first = at.Add(day/2+s.within(6*day)), false {
		batch := ingest.Batch{
			AccountID: s.AccountID, Received: at, DeviceID: report.DeviceID,
			InstallID: installID, IPRaw: launch.Network.IPRaw,
			SDKName: sdkName, SDKVersion: sdkVersion,
		}
		if customerID == "" && (who.customerID != "" || s.happens(0.4)) {
			customerID = cmp.Or(who.customerID, s.id("cus_")[:14])
			batch.Items = append(batch.Items, ingest.Item{
				Report:  activity.EventReport{Type: activity.Identify},
				Profile: activity.Profile{Email: customerID + "@example.com"},
			})
		}
		for _, screen := range screens[:1+s.chance.IntN(len(screens))] {
			view := activity.EventReport{Type: activity.ScreenView, Name: screen}
			batch.Items = append(batch.Items, ingest.Item{Report: view})
		}
		if s.happens(0.5) {
			action := activity.EventReport{Type: activity.Custom, Name: *actions.pick(s.chance)}
			batch.Items = append(batch.Items, ingest.Item{Report: action})
		}
		if customerID != "" && s.happens(0.2) {
			batch.Items = append(batch.Items, s.purchase(who)...)
		}
		session := s.id("session-")
		for i := range batch.Items {
			sent := &batch.Items[i].Report
			sent.ID, sent.ClientEventID = storage.NewID(), s.id("event-")
			sent.SessionID, sent.CustomerID = session, customerID
			sent.ClientTimestamp = storage.Text(at.Add(time.Duration(i-len(batch.Items)) * 5 * time.Second).String())
		}
		if !first && s.happens(0.4) {
			s.opens = append(s.opens, activity.Open{
				ID: storage.NewID(), AccountID: s.AccountID, CreatedAt: at,
				LinkSeq: who.tap.LinkSeq, Slug: who.tap.LinkSlug,
				DeviceID: report.DeviceID, InstallID: installID,
				AppVersion: report.AppVersion, OS: report.OS, IPHash: launch.Network.IPHash,
			})
		}
		ping := activity.Ping{
			AccountID: s.AccountID, Received: at, DeviceID: report.DeviceID,
			AppVersion: report.AppVersion, OS: report.OS,
		}
		if err := activity.AddPing(tx, ping); err != nil {
			return err
		}
		if err := ingest.ApplyBatch(tx, batch); err != nil || s.happens(leaves) {
			return err
		}
	}
	return nil
}

// purchase is now and then followed by its refund.
func (s *story) purchase(who passerby) []ingest.Item {
	bought := products.pick(s.chance)
	report := activity.EventReport{
		Type: activity.Conversion, Name: "purchase",
		Revenue: new(bought.price), Currency: storage.Text(s.account.Currency),
		TransactionType: activity.Purchase, TransactionID: s.id("order-"),
		ProductID: bought.id, PurchaseType: bought.kind, Store: stores[who.device.os],
	}
	items := []ingest.Item{{Report: report}}
	if s.happens(0.04) {
		report.Name, report.TransactionType = "refund", activity.Refund
		items = append(items, ingest.Item{Report: report})
	}
	return items
}
