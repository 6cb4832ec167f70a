package webhooks

import "tapline/storage"

// AlertFacts is what a receiver is told of an alert.
type AlertFacts struct {
	ID         string       `json:"id" jsonschema:"The same when the alert is raised and when it clears."`
	Kind       string       `json:"kind" jsonschema:"What is watched, as GET alerts names it, or test."`
	Title      string       `json:"title" jsonschema:"What went wrong, in one line."`
	Detail     string       `json:"detail" jsonschema:"The figures behind it, and what to look at."`
	URL        string       `json:"url" jsonschema:"The dashboard's page of alerts."`
	RaisedAt   storage.Time `json:"raised_at" openapi:"required" jsonschema:"When it was raised."`
	ResolvedAt storage.Time `json:"resolved_at" jsonschema:"When it cleared, or null while it is open."`
}

type alertData struct {
	account
	Text  string     `json:"text" jsonschema:"The whole message as plain text, for a chat."`
	Alert AlertFacts `json:"alert" jsonschema:"The alert that was raised, or that cleared."`
}

// ComponentName is its name in the API's document.
func (AlertFacts) ComponentName() string { return "WebhookAlert" }
func (alertData) ComponentName() string  { return "WebhookAlertData" }

// QueueAlert queues AlertRaised or AlertResolved. An alert is about the whole
// account, so a receiver that keeps to one app gets it too.
func QueueAlert(tx *storage.Tx, accountID int64, event Event, text string, alert AlertFacts) error {
	a, err := audienceOf(tx, accountID, event)
	if a == nil {
		return err
	}
	for i := range a.listeners {
		a.listeners[i].AppID = ""
	}
	return a.tellApp(tx, "", named{}, alertData{a.account(), text, alert})
}

// AlertListeners counts the receivers that are told when an alert is raised.
func AlertListeners(q storage.Querier, accountID int64) (int, error) {
	a, err := audienceOf(q, accountID, AlertRaised)
	if a == nil {
		return 0, err
	}
	return len(a.listeners), nil
}

// ActiveReceivers returns an account's webhooks and destinations that are on.
func ActiveReceivers(q storage.Querier, accountID int64) ([]Receiver, error) {
	return receivers[Receiver](q, `*`, `WHERE user_id = ? AND active`, accountID)
}
