package privacy

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "tombstones", About: "Hashes of the ids that were erased lately",
	Age: "erased_at", Delete: retention.Days(tombstoneDays),
	Plain:    "user_id erased_at",
	Personal: "hash",
}, {
	Name: "erased_names", About: "Hashes of erased ids, emails and phone numbers, to take them out of late records",
	Age: "erased_at", Delete: retention.Days(tombstoneDays),
	Plain:    "user_id erased_at",
	Personal: "hash",
}, {
	Name: "erasures", About: "Erasures, for a restore to repeat",
	Plain: "user_id subject reference erased_at vacuumed",
}}
