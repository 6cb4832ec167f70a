package ingest

import (
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

var clicksTable, _ = retention.Catalog(clicks.Retention).Find("clicks")

// screenTap takes out what an erasure has removed while the tap was on its way.
// Only a tap with a stand-in can be an erased person's own.
func screenTap(tx *storage.Tx, tap *clicks.Tap, hasStandIn bool) error {
	if privacy.TooLateToName(tx, tap.ClickedAt) {
		privacy.Anonymize(clicksTable, tap)
		return nil
	}
	if referrer := tap.LinkParams.Referrer; referrer != "" {
		if erased, err := privacy.ErasedAt(tx, tap.AccountID, privacy.Names{retention.Customer: storage.Text(referrer)}); err != nil {
			return err
		} else if tap.ClickedAt <= erased {
			tap.LinkParams.Referrer = ""
		}
	}
	if !hasStandIn {
		return nil
	}
	erased, err := privacy.ErasedAt(tx, tap.AccountID, privacy.Names{retention.Click: storage.Text(tap.ID)})
	if erased != 0 {
		privacy.Anonymize(clicksTable, tap)
	}
	return err
}

// screenSDKClick leaves only the count of a report from an erased device.
func screenSDKClick(tx *storage.Tx, report *SDKClick) error {
	erased, err := privacy.ErasedAt(tx, report.Tap.AccountID, privacy.Names{retention.Device: report.Open.DeviceID})
	if report.Tap.ClickedAt <= erased || privacy.TooLateToName(tx, report.Tap.ClickedAt) {
		privacy.Anonymize(clicksTable, &report.Tap)
		privacy.Anonymize(clicksTable, &report.Open)
		privacy.Anonymize(clicksTable, &report.Reporter)
	}
	return err
}
