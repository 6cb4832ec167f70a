package events

import "tapline/storage"

// FromWeb is the source of what a website reports.
const FromWeb storage.Text = "web"

// WebClicksBetween returns the events that name a click id in a range, in any account.
func WebClicksBetween(q storage.Querier, first, last string) ([]Event, error) {
	return storage.All[Event](q, `SELECT * FROM events WHERE web_click_id BETWEEN ? AND ?`, first, last)
}
