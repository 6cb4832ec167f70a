package alerts

import (
	"fmt"
	"strings"

	"tapline/node/decisions/anomaly"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/alerts"
	"tapline/storage/jobruns"
	"tapline/storage/webhooks"
)

const momentLayout = "2 Jan 2006, 15:04 UTC"

var endings = map[storage.Text]string{
	alerts.Recovered: "It is back to normal.",
	alerts.Settled:   fmt.Sprintf("It has lasted %d days, and now counts as usual.", anomaly.Settled),
	alerts.Expected:  "It was marked as expected.",
	alerts.Unwatched: "It is no longer watched.",
}

// message returns the first line and the rest of what is said of an alert, or of its end.
func (s *Service) message(account accounts.Account, a alerts.Alert, resolved bool) (headline, body string) {
	state, body := "Alert", string(a.Detail)
	if resolved {
		// Only one that recovered may read as good news.
		state, body = "Closed", endings[a.Ending]+" The alert was raised on "+a.RaisedAt.UTC().Format(momentLayout)+"."
		if a.Ending == alerts.Recovered {
			state = "Recovered"
		}
	}
	return fmt.Sprintf("%s in %s: %s", state, account.Username, a.Title), body + "\n" + s.pageOf(account)
}

func (s *Service) pageOf(account accounts.Account) string {
	return s.hosts.Web + ui.AccountPath(account.Username, "alerts")
}

func (s *Service) raise(tx *storage.Tx, account accounts.Account, a alerts.Alert) (alerts.Alert, error) {
	a.AccountID = account.ID
	a, err := alerts.Add(tx, a)
	if err != nil {
		return a, err
	}
	return a, s.announce(tx, account, a, webhooks.AlertRaised)
}

func (s *Service) resolve(tx *storage.Tx, account accounts.Account, open alerts.Alert, ending storage.Text) (alerts.Alert, error) {
	a, err := alerts.Resolve(tx, open, ending)
	if err != nil {
		return a, err
	}
	return a, s.announce(tx, account, a, webhooks.AlertResolved)
}

// announce queues the messages in the transaction of the change, so that they exist exactly if it does.
func (s *Service) announce(tx *storage.Tx, account accounts.Account, a alerts.Alert, event webhooks.Event) error {
	headline, body := s.message(account, a, event == webhooks.AlertResolved)
	if err := webhooks.QueueAlert(tx, account.ID, event, headline+"\n"+body, webhooks.AlertFacts{
		ID: a.ID, Kind: string(a.Kind), Title: string(a.Title), Detail: string(a.Detail), URL: s.pageOf(account),
		RaisedAt: a.RaisedAt, ResolvedAt: a.ResolvedAt,
	}); err != nil || !s.mailer.Enabled() {
		return err
	}
	people, err := recipients(tx, account)
	if err != nil {
		return err
	}
	for _, person := range people {
		// The sender of webhooks has written to the account's own address already.
		if a.Kind == alerts.Webhooks && a.IsOpen() && strings.EqualFold(person.Email, account.Email) {
			continue
		} else if err := alerts.QueueMail(tx, a, person.PersonID); err != nil {
			return err
		}
	}
	_, err = jobruns.Enqueue(tx, jobruns.Request{Trigger: mailJob})
	return err
}

func recipients(q storage.Querier, account accounts.Account) (people []accounts.Membership, err error) {
	settings, err := alerts.SettingsOf(q, account)
	if err != nil {
		return nil, err
	}
	team, err := alerts.Team(q, account)
	for _, member := range team {
		if settings.Mails(member) {
			people = append(people, member)
		}
	}
	return people, err
}
