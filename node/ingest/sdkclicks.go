package ingest

import (
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/clicks"
)

// SDKClicks is the record that a node appends when a link has opened the app.
const SDKClicks = core.RecordKind[SDKClick](core.SDKClickRecord)

// SDKClick is the row to store if its id is unknown. One that follows a tap has
// that tap's id and time, and the source MobileApp.
type SDKClick struct {
	Tap      clicks.Tap      `cbor:"1,keyasint"`
	Open     clicks.Open     `cbor:"2,keyasint"`
	Reporter clicks.Reporter `cbor:"3,keyasint"`
}

// Owner implements core.OwnedRecord.
func (c SDKClick) Owner() int64 { return c.Tap.AccountID }

func applySDKClicks(tx *storage.Tx, reports []SDKClick) error {
	reports, err := onExistingLinks(tx, reports, func(report *SDKClick) int64 { return report.Tap.LinkSeq })
	if err != nil {
		return err
	}
	for _, report := range reports {
		distrustFuture(tx, &report.Tap, &report.Open, &report.Reporter)
		if err := screenSDKClick(tx, &report); err != nil {
			return err
		}
		stored, err := storage.Optional(clicks.ByID(tx, report.Tap.AccountID, report.Tap.ID))
		switch {
		case err != nil:
		case stored == nil:
			click := clicks.Click{Origin: clicks.FromSDK, Tap: report.Tap, Open: report.Open, Reporter: report.Reporter}
			if err = addClicks(tx, click); err == nil {
				err = pairOvertakers(tx, &click)
			}
		case stored.Source == clicks.Web && report.Tap.Source == clicks.MobileApp:
			err = changeClick(tx, stored.Click, opened(stored.Click, report.Tap, report.Open))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
