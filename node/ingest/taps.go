package ingest

import (
	"cmp"
	"slices"

	"tapline/cluster/outbox"
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// Taps is the record that a node appends for each tap that it answers. It is
// used like a core.RecordKind, but has an encoding of its own.
var Taps tapRecords

type tapRecords struct{}

// Append stores a tap. The error is a storage.ErrUnavailable.
func (tapRecords) Append(box *outbox.Outbox, tap *clicks.Tap) error {
	return box.Append(outbox.Record{
		Kind:    core.TapRecord,
		Owner:   tap.AccountID,
		Payload: tap.AppendRecord(make([]byte, 0, 512)),
	})
}

func (in *Ingest) applyTapRecords(tx *storage.Tx, payloads [][]byte) error {
	taps := make([]clicks.Tap, len(payloads))
	for i, payload := range payloads {
		if err := taps[i].ReadRecord(payload); err != nil {
			return err
		}
		distrustFuture(tx, &taps[i])
	}
	return in.ApplyTaps(tx, taps)
}

// ApplyTaps is the hot path. Only a tap that something else got ahead of costs
// a statement of its own.
func (in *Ingest) ApplyTaps(tx *storage.Tx, taps []clicks.Tap) error {
	taps, err := onExistingLinks(tx, taps, func(tap *clicks.Tap) int64 { return tap.LinkSeq })
	if err != nil || len(taps) == 0 {
		return err
	}
	if err := screenTaps(tx, taps); err != nil {
		return err
	}
	ids := idsOf(taps, func(tap *clicks.Tap) string { return tap.ID })
	known, err := clicks.WithIDs(tx, ids)
	if err != nil {
		return err
	}
	stored := make(map[clickKey]*clicks.Click, len(taps))
	for i := range known {
		stored[keyOf(&known[i].Tap)] = &known[i].Click
	}
	fresh := make([]clicks.Click, 0, len(taps))
	for i := range taps {
		key := keyOf(&taps[i])
		switch {
		case stored[key] == nil:
			fresh = append(fresh, clicks.Click{Tap: taps[i]})
			stored[key] = &fresh[len(fresh)-1]
		case stored[key].Origin != "":
			taken := takeOver(*stored[key], taps[i])
			if err := changeClick(tx, *stored[key], taken); err != nil {
				return err
			}
			*stored[key] = taken
		}
	}
	if err := addClicks(tx, fresh...); err != nil {
		return err
	}
	if err := creditEarlyWebEvents(tx, ids); err != nil {
		return err
	}
	beacons, err := clicks.TakeBeacons(tx, ids)
	if err != nil {
		return err
	}
	if _, err := enrich(tx, beacons); err != nil {
		return err
	}
	return in.reconsider(tx, taps, ids)
}

// takeOver returns the row as it would be, had the tap come before its stand-in.
func takeOver(standIn clicks.Click, tap clicks.Tap) clicks.Click {
	click := clicks.Click{Seq: standIn.Seq, Tap: tap}
	if standIn.Source == clicks.MobileApp {
		return opened(click, standIn.Tap, standIn.Open)
	}
	return click
}

// opened returns a click that has reached the app, with its gaps filled by the SDK's report.
func opened(click clicks.Click, report clicks.Tap, open clicks.Open) clicks.Click {
	click.Source, click.Open = clicks.MobileApp, open
	click.DeviceModel = cmp.Or(click.DeviceModel, report.DeviceModel)
	if network := click.LinkParams.Network; click.LinkParams == (clicks.LinkParams{Network: network}) {
		click.LinkParams, click.LinkParams.Network = report.LinkParams, network
	}
	return click
}

type clickKey struct {
	accountID int64
	id        string
}

func keyOf(tap *clicks.Tap) clickKey { return clickKey{tap.AccountID, tap.ID} }

func idsOf[T any](list []T, id func(*T) string) clicks.IDs {
	ids := make([]string, len(list))
	for i := range list {
		ids[i] = id(&list[i])
	}
	return clicks.SortIDs(ids)
}

func distinct[T any](list []T, key func(*T) int64) []int64 {
	keys := make([]int64, len(list))
	for i := range list {
		keys[i] = key(&list[i])
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// onExistingLinks drops the records of links that were deleted permanently.
func onExistingLinks[T any](q storage.Querier, list []T, linkSeq func(*T) int64) ([]T, error) {
	seqs := distinct(list, linkSeq)
	exists, err := links.Existing(q, seqs)
	if err != nil || len(exists) == len(seqs) {
		return list, err
	}
	return slices.DeleteFunc(list, func(record T) bool { return !exists[linkSeq(&record)] }), nil
}
