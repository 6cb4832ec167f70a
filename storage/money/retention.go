package money

import (
	"tapline/storage/retention"
)

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "fx_rates", About: "Exchange rates", Global: true, Plain: "currency date rate",
}}
