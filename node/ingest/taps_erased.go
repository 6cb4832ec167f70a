package ingest

import (
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

var clicksTable, _ = retention.Catalog(clicks.Retention).Find("clicks")

// screenTaps takes out what erasures have removed while the taps were on their
// way. Unless one did, it costs a probe for each account and each referrer.
func screenTaps(tx *storage.Tx, taps []clicks.Tap) (err error) {
	earliest := map[int64]storage.Time{}
	for i := range taps {
		if at, seen := earliest[taps[i].AccountID]; !seen || taps[i].ClickedAt < at {
			earliest[taps[i].AccountID] = taps[i].ClickedAt
		}
	}
	late := make(map[int64]privacy.Late, len(earliest))
	for accountID, since := range earliest {
		if late[accountID], err = privacy.LateSince(tx, accountID, since); err != nil {
			return err
		}
	}
	for i := range taps {
		if err := screenOne(tx, late[taps[i].AccountID], &taps[i]); err != nil {
			return err
		}
	}
	return nil
}

// screenOne also takes the other parts of the tap's row, as pointers.
func screenOne(tx *storage.Tx, late privacy.Late, tap *clicks.Tap, rest ...any) error {
	referrer := tap.LinkParams.Referrer
	gone, err := privacy.ReferrerGone(tx, tap.AccountID, storage.Text(referrer), tap.ClickedAt)
	tooLate := privacy.TooLateToName(tx, tap.ClickedAt)
	if err != nil || !gone && !tooLate && !late.Overtook(tap.ClickedAt) {
		return err
	}
	erased, err := privacy.ErasedAt(tx, tap.AccountID, privacy.Names{retention.Click: storage.Text(tap.ID)})
	isErased := erased != 0 || late.OwnsQuery(tap.ClickedAt, tap.ForwardedQuery)
	for _, part := range append(rest, tap) {
		late.Scrub(clicksTable, tap.ClickedAt, part)
		if gone {
			privacy.ScrubID(clicksTable, referrer, part)
		}
	}
	if tooLate || isErased {
		anonymize(tap, rest...)
	}
	if isErased {
		tap.LinkParams = clicks.LinkParams{}
	}
	return err
}

// anonymize keeps the tap's campaign, which names nobody, any more than its UTM values do.
func anonymize(tap *clicks.Tap, rest ...any) {
	sent := tap.LinkParams
	for _, part := range append(rest, tap) {
		privacy.Anonymize(clicksTable, part)
	}
	tap.LinkParams = clicks.LinkParams{Campaign: sent.Campaign, Adgroup: sent.Adgroup, Creative: sent.Creative, Network: sent.Network}
}

// screenSDKClick also leaves only the count of a report from an erased device.
func screenSDKClick(tx *storage.Tx, report *SDKClick) error {
	late, err := privacy.LateSince(tx, report.Tap.AccountID, report.Tap.ClickedAt)
	if err != nil {
		return err
	}
	erased, err := privacy.ErasedAt(tx, report.Tap.AccountID, privacy.Names{retention.Device: report.Open.DeviceID})
	if err != nil {
		return err
	}
	if report.Tap.ClickedAt <= erased {
		privacy.Anonymize(clicksTable, &report.Tap)
		privacy.Anonymize(clicksTable, &report.Open)
		privacy.Anonymize(clicksTable, &report.Reporter)
	}
	return screenOne(tx, late, &report.Tap, &report.Open, &report.Reporter)
}
