package destinations

import (
	"time"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/webhooks"
)

var googleAds = Service{
	Title: "Google Ads", Secret: "Password",
	About: "Lists what came of each tap that had a gclid, in a file that Google fetches or you upload.",
	Sends: []Disclosure{
		{"The tap's gclid", []string{"Google Click ID"}},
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
	GoogleAdjustments = []string{
		"Order ID", "Conversion Name", "Adjustment Time", "Adjustment Type", "Adjusted Value", "Adjusted Value Currency",
	}
)

// GoogleConversion is a row under GoogleConversions. No cell holds free text.
func GoogleConversion(c *webhooks.Conversion) []string {
	var amount, currency, agreed string
	if paid := c.Paid(); paid != nil {
		amount, currency = paid.Amount.String(), string(paid.Currency)
	}
	if c.Consent.Ads != nil && *c.Consent.Ads {
		agreed = "Granted"
	}
	return []string{c.AdTap(webhooks.GoogleAds).AdClick(clicks.GCLID), googleName(c), googleTime(c.At), amount, currency, c.ID, agreed}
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
