package clicks

import "tapline/storage"

// Profile is what a link page learns about the browser that shows it.
type Profile struct {
	ScreenWidth    *int64       `db:"screen_width" cbor:"10,keyasint,omitempty"` // CSS pixels
	ScreenHeight   *int64       `db:"screen_height" cbor:"11,keyasint,omitempty"`
	PixelRatio     *float64     `db:"pixel_ratio" cbor:"12,keyasint,omitempty"`
	MaxTouchPoints *int64       `db:"max_touch_points" cbor:"13,keyasint,omitempty"`
	ConnectionType storage.Text `db:"connection_type" cbor:"14,keyasint,omitempty"`
	TextSize       *int64       `db:"text_size" cbor:"15,keyasint,omitempty"`
	DarkMode       *bool        `db:"dark_mode" cbor:"16,keyasint,omitempty"`
	HighContrast   *bool        `db:"high_contrast" cbor:"17,keyasint,omitempty"`
	ReduceMotion   *bool        `db:"reduce_motion" cbor:"18,keyasint,omitempty"`
	UTCOffsetMin   *int64       `db:"utc_offset_min" cbor:"19,keyasint,omitempty"`
}

// Page is what a click's beacons have told.
type Page struct {
	Profile
	EnrichedAt storage.Time `db:"enriched_at"`
	CTA        storage.Text `db:"cta"`
	CTAAt      storage.Time `db:"cta_at"`
}

// Beacon is a link page's report: a button if CTA is set, else a profile. It
// travels through the outbox, so a field's number never changes.
type Beacon struct {
	ClickID    string       `cbor:"1,keyasint"`
	ReceivedAt storage.Time `cbor:"2,keyasint"`
	IPHash     []byte       `cbor:"3,keyasint"`
	CTA        storage.Text `cbor:"4,keyasint,omitempty"`
	Profile
}

type earlyBeacon struct {
	ClickID    string       `db:"click_id"`
	ReceivedAt storage.Time `db:"received_at"`
	Beacon     Beacon       `db:"beacon,json"`
}

// ParkBeacons keeps beacons until their taps arrive.
func ParkBeacons(tx *storage.Tx, beacons []Beacon) error {
	rows := make([]earlyBeacon, len(beacons))
	for i, beacon := range beacons {
		rows[i] = earlyBeacon{beacon.ClickID, beacon.ReceivedAt, beacon}
	}
	return storage.InsertAll(tx, "early_beacons", rows)
}

// TakeBeacons removes and returns the beacons that wait for these clicks.
func TakeBeacons(tx *storage.Tx, ids IDs) ([]Beacon, error) {
	var beacons []Beacon
	var taken []string
	err := storage.Each(tx, func(row earlyBeacon) error {
		if ids.Has(row.ClickID) {
			beacons, taken = append(beacons, row.Beacon), append(taken, row.ClickID)
		}
		return nil
	}, `SELECT click_id, beacon FROM early_beacons WHERE click_id BETWEEN ? AND ?`, ids.First(), ids.Last())
	if err == nil && len(taken) > 0 {
		_, err = tx.Exec(`DELETE FROM early_beacons WHERE click_id IN (SELECT value FROM json_each(?))`, storage.List(taken))
	}
	return beacons, err
}
