package money

import (
	"tapline/storage/retention"
)

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "fx_rates", About: "Exchange rates", Global: true, Plain: "currency date rate is_second_source",
}, {
	Name: "wanted_rates", About: "The currencies and days whose exchange rate an account waits for",
	Fate:  "When the rate comes.",
	Plain: "user_id currency day created_at given_up_at",
}, {
	Name: "rate_downloads", About: "The last try at each file of exchange rates", Global: true,
	Age: "tried_at", Delete: retention.Days(7),
	Plain: "url_hash tried_at failures error",
}}
