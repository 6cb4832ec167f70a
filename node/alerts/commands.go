package alerts

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/alerts"
	"tapline/storage/retention"
)

// Each test writes to people who did not ask for it.
const testsPerDay = 10

// AlertSettings are an account's choices, as the API and the form show them.
type AlertSettings struct {
	Kinds  []string `json:"kinds" jsonschema:"The kinds of alert that are on. All are by default, except in a test environment."`
	MailTo []string `json:"mail_to" jsonschema:"The addresses of those on the team who get mail. The default is whoever is an owner."`
}

// Choices lists the kinds for the API's document.
func (AlertSettings) Choices() map[string][]string {
	return map[string][]string{"kinds": alerts.KindNames()}
}

func settingsOf(q storage.Querier, account accounts.Account) (AlertSettings, error) {
	stored, err := alerts.SettingsOf(q, account)
	if err != nil {
		return AlertSettings{}, err
	}
	on := slices.DeleteFunc(alerts.KindNames(), func(name string) bool { return !stored.Watches(alerts.Kind(name)) })
	shown := AlertSettings{Kinds: on, MailTo: []string{}}
	people, err := recipients(q, account)
	for _, person := range people {
		shown.MailTo = append(shown.MailTo, person.Email)
	}
	return shown, err
}

func (s *Service) saveSettings(tx *storage.Tx, asked change.Change) (after AlertSettings, err error) {
	account, err := accounts.ByID(tx, asked.Actor.AccountID)
	if err != nil {
		return after, err
	}
	before, err := settingsOf(tx, account)
	if err != nil {
		return after, err
	} else if err := asked.Expected.Check(before); err != nil {
		return after, err
	}
	changed, err := patch(tx, account, asked.Fields)
	if err != nil {
		return after, err
	} else if err := alerts.SaveSettings(tx, account.ID, changed); err != nil {
		return after, err
	}
	unwatched := func(a alerts.Alert) storage.Text {
		return map[bool]storage.Text{false: alerts.Unwatched}[changed.Watches(a.Kind)]
	}
	if err := s.resolveOpen(tx, account, unwatched); err != nil {
		return after, err
	} else if after, err = settingsOf(tx, account); err != nil {
		return after, err
	}
	return after, change.Audit(tx, asked.Actor, "alerts.updated", "", before, after)
}

// patch keeps what is not sent, and takes null for the default.
func patch(q storage.Querier, account accounts.Account, body fields.Object) (alerts.Settings, error) {
	settings, err := alerts.SettingsOf(q, account)
	if err != nil {
		return settings, err
	}
	team, err := alerts.Team(q, account)
	if err != nil {
		return settings, err
	}
	var check fields.Check
	sent := fields.Patch(&check, AlertSettings{}, AlertSettings{}, body)
	if body.Has("kinds") {
		settings.KindsOff = kindsOff(&check, sent.Kinds)
	} else if body["kinds"] != nil {
		settings.KindsOff = alerts.DefaultSettings(account).KindsOff
	}
	if body.Has("mail_to") {
		settings.PersonIDs = new(peopleAt(&check, team, sent.MailTo))
	} else if body["mail_to"] != nil {
		settings.PersonIDs = nil
	}
	return settings, check.Err()
}

func kindsOff(check *fields.Check, on []string) []alerts.Kind {
	if slices.ContainsFunc(on, func(name string) bool { return !slices.Contains(alerts.KindNames(), name) }) {
		check.Fail("kinds", fmt.Sprintf("must hold only %s", strings.Join(alerts.KindNames(), ", ")))
	}
	return slices.DeleteFunc(slices.Clone(alerts.Kinds), func(kind alerts.Kind) bool { return slices.Contains(on, string(kind)) })
}

// peopleAt takes only the team's addresses, so that nobody can have the node write to strangers.
func peopleAt(check *fields.Check, team []accounts.Membership, addresses []string) (ids []int64) {
	for _, address := range addresses {
		i := slices.IndexFunc(team, func(m accounts.Membership) bool { return strings.EqualFold(m.Email, strings.TrimSpace(address)) })
		if i < 0 {
			check.Fail("mail_to", "must hold only addresses of people on the team")
			break
		} else if !slices.Contains(ids, team[i].PersonID) {
			ids = append(ids, team[i].PersonID)
		}
	}
	return ids
}

func (s *Service) markExpected(tx *storage.Tx, asked change.Change) (alerts.Alert, error) {
	a, err := alerts.ByID(tx, asked.Actor.AccountID, asked.Key)
	if err != nil || !a.IsOpen() {
		return a, refusal.IfMissing(err, "Alert not found")
	} else if !a.Kind.IsFigure() {
		return a, refusal.Conflict("This alert clears when its cause is mended, or when its kind is turned off")
	}
	account, err := accounts.ByID(tx, a.AccountID)
	if err != nil {
		return a, err
	} else if a, err = s.resolve(tx, account, a, alerts.Expected); err != nil {
		return a, err
	}
	return a, change.Audit(tx, asked.Actor, "alert.expected", a.ID, nil, nil)
}

// addTest goes the way of any alert, and is closed from the start.
func (s *Service) addTest(tx *storage.Tx, asked change.Change) (a alerts.Alert, err error) {
	account, err := accounts.ByID(tx, asked.Actor.AccountID)
	if err != nil {
		return a, err
	}
	today, err := alerts.Since(tx, account.ID, tx.Now().Add(-retention.Day))
	if err != nil {
		return a, err
	} else if len(slices.DeleteFunc(today, func(a alerts.Alert) bool { return a.Kind != alerts.Test })) >= testsPerDay {
		return a, refusal.New(http.StatusTooManyRequests, "rate_limited", fmt.Sprintf("An account can send %d tests in 24 hours", testsPerDay))
	}
	if a, err = s.raise(tx, account, alerts.Alert{
		Kind: alerts.Test, Title: "This is a test", Detail: "Nothing is wrong. Alerts reach you as this one did.", ResolvedAt: tx.Now(),
	}); err != nil {
		return a, err
	}
	return a, change.Audit(tx, asked.Actor, "alert.tested", a.ID, nil, nil)
}
