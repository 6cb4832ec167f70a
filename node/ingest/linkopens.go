package ingest

import (
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/activity"
)

// LinkOpens is the record that a node appends for an app that reports the URL that opened it.
const LinkOpens = core.RecordKind[LinkOpen](core.LinkOpenRecord)

// LinkOpen is a click and its open in one record, so that a repeat doubles neither.
type LinkOpen struct {
	Open  activity.Open `cbor:"1,keyasint"`
	Click *SDKClick     `cbor:"2,keyasint,omitempty"` // nil after a tap that is too old to change
}

// Owner implements core.OwnedRecord.
func (o LinkOpen) Owner() int64 { return o.Open.AccountID }

func receiveLinkOpen(tx *storage.Tx, report LinkOpen) error {
	first, err := activity.OpenByClientID(tx, report.Open.AccountID, report.Open.ClientOpenID)
	if first != nil || err != nil {
		return err
	}
	if report.Click != nil {
		if err := applySDKClicks(tx, []SDKClick{*report.Click}); err != nil {
			return err
		}
	}
	if err := receiveOpens(tx, []activity.Open{report.Open}); err != nil {
		return err
	}
	return creditOvertakers(tx, report.Open)
}
