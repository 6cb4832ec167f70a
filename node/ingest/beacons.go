package ingest

import (
	"tapline/node/records"
	"tapline/storage/clicks"
)

// Beacons is the record that a node appends for each report of a link page.
const Beacons = records.Kind[clicks.Beacon](records.Beacon)
