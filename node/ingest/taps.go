package ingest

import (
	"tapline/node/records"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// Taps is the record that a node appends for each tap that it answers.
const Taps = records.Kind[clicks.Tap](records.Tap)

func applyTaps(tx *storage.Tx, taps []clicks.Tap) error {
	counts := map[int64]int64{}
	for i := range taps {
		counts[taps[i].LinkSeq]++
	}
	if err := clicks.AddTaps(tx, taps); err != nil {
		return err
	}
	return links.AddClicks(tx, counts)
}
