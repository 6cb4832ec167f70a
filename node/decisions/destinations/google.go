package destinations

import (
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/webhooks"
)

var googleAds = Service{
	Title: "Google Ads", Secret: "Password",
	About: "Lists what came of each tap that had a gclid, a gbraid or a wbraid, in files that Google fetches or you upload.",
	Sends: []Disclosure{
		{"The tap's gclid, or else its gbraid or wbraid", []string{"Google Click ID", "GBRAID", "WBRAID"}},
		{"What happened and when, and Tapline's id for it", []string{"Conversion Name", "Conversion Time", "Order ID"}},
		{"A payment's amount and currency", []string{"Conversion Value", "Conversion Currency"}},
		{"Whether the person has agreed", []string{"Ad User Data"}},
		{"When a payment was refunded, and what is left of it", []string{
			"Adjustment Time", "Adjustment Type", "Adjusted Value", "Adjusted Value Currency",
		}},
	},
}

// The lines with which each of Google's files begins.
var (
	GoogleZone        = []string{"Parameters:TimeZone=+0000"}
	GoogleConversions = []string{
		"Google Click ID", "Conversion Name", "Conversion Time", "Conversion Value", "Conversion Currency", "Order ID", "Ad User Data",
	}
	// The upload of clicks takes no other columns, so these are in a file of their own, as Data Manager reads one.
	GoogleBraids = append([]string{"GBRAID", "WBRAID"}, GoogleConversions[1:]...)

	GoogleAdjustments = []string{
		"Order ID", "Conversion Name", "Adjustment Time", "Adjustment Type", "Adjusted Value", "Adjusted Value Currency",
	}
)

// GoogleConversion is a row under GoogleConversions, or nil. No cell holds free text.
func GoogleConversion(c *webhooks.Conversion) []string {
	id := c.AdTap(webhooks.GoogleAds).AdClick(clicks.GCLID)
	if id == "" || c.Action == webhooks.Refunded {
		return nil
	}
	return append([]string{id}, googleFacts(c, "")...)
}

// GoogleBraid is a row under GoogleBraids, or nil. Google refuses one with more than one id.
func GoogleBraid(c *webhooks.Conversion) []string {
	tap := c.AdTap(webhooks.GoogleAds)
	key := webhooks.GoogleAds.AdClickOf(tap)
	if key == clicks.GCLID || c.Action == webhooks.Refunded {
		return nil
	}
	ids := map[string]string{key: tap.AdClick(key)}
	return append([]string{ids[clicks.GBRAID], ids[clicks.WBRAID]}, googleFacts(c, "+00:00")...)
}

func googleFacts(c *webhooks.Conversion, zone string) []string {
	var amount, currency, agreed string
	if paid := c.Paid(); paid != nil {
		amount, currency = paid.Amount.String(), string(paid.Currency)
	}
	if c.Consent.Ads != nil && *c.Consent.Ads {
		agreed = "Granted"
	}
	return []string{googleName(c), googleTime(c.At) + zone, amount, currency, c.ID, agreed}
}

// GoogleAdjustment is a row under GoogleAdjustments.
func GoogleAdjustment(refund *webhooks.Conversion, a *webhooks.Adjustment) []string {
	row := []string{a.Purchase.ID, googleName(a.Purchase), googleTime(max(refund.At, a.Purchase.At.Add(time.Second)))}
	if a.Left.Amount <= 0 {
		return append(row, "RETRACT", "", "")
	}
	return append(row, "RESTATE", a.Left.Amount.String(), string(a.Left.Currency))
}

func googleName(c *webhooks.Conversion) string { return "Tapline " + string(c.Action) }

// googleTime rounds up, since a conversion must come after its click.
func googleTime(at storage.Time) string { return at.UTC().Add(time.Second).Format(time.DateTime) }
