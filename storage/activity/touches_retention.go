package activity

import "tapline/storage/retention"

const originNames = " began_at matched matched_link_seq matched_click_id ad_campaign_seq match_source os app_version country app_id"

// A link's touches go before its events, so that nothing takes its credit behind the purge.
var touchTables = []retention.Table{{
	Name: "customer_touches", About: "The installs and taps that each customer came by, and their credit",
	Age:        "created_at",
	Fate:       "When the customer is erased, or its link is deleted permanently.",
	Plain:      "seq user_id created_at install_id event_seq touched_at earned first_install matched_slug" + originNames,
	Personal:   "customer_id",
	Unexported: "began_at",
	Ties: []retention.Tie{
		retention.Customer.By("customer_id"),
		retention.Install.Unlinks("install_id"),
		retention.Link.By("matched_link_seq"),
	},
}, {
	Name: "event_origins", About: "An event's first touch, and the install whose value it adds to, until the event goes",
	Age:      "began_at",
	Plain:    "seq user_id event_seq erased role tap" + originNames,
	Mentions: "tap",
	Ties:     []retention.Tie{retention.Link.By("matched_link_seq")},
}}

// CreditTies are a link's ties to a table of events. An event that has the link
// only by its customer is no part of the link's history, and loses just the credit.
func CreditTies(credit ...string) []retention.Tie {
	return []retention.Tie{
		retention.Link.Unlinks("matched_link_seq", append(credit, "by_customer")...).If("by_customer = 1"),
		retention.Link.By("matched_link_seq").If("by_customer IS NOT 1"),
	}
}
