package alerts

import (
	"context"
	"errors"
	"slices"
	"time"

	"tapline/jobs"
	"tapline/node/frame/mail"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/alerts"
)

const (
	mailJob = "alert-mail"
	// A service that hangs may waste this much of a run. What is left waits for the next.
	mailPatience = 2 * time.Minute
)

// sendMail deletes a message only once the service has taken it. So a primary
// that dies between the two repeats that one message, and none is ever lost.
func (s *Service) sendMail(ctx context.Context, step *jobs.Step) error {
	waiting, err := alerts.WaitingMails(step.Reader(ctx))
	if err != nil || !s.mailer.Enabled() {
		return err
	}
	var wasted time.Duration
	var taken time.Time
	type recipient struct{ accountID, personID int64 }
	stuck := map[recipient]bool{} // an alert's end must not overtake its beginning
	for _, m := range waiting {
		to := recipient{m.AccountID, m.PersonID}
		if stuck[to] || wasted > mailPatience {
			step.Count("waiting", 1)
			continue
		}
		message, err := storage.Optional(s.compose(step.Reader(ctx), m))
		if err != nil {
			return err
		}
		record, count, started := m.Delete, "sent", time.Now()
		if message == nil {
			count = "unwanted"
		} else if err := s.send(ctx, *message, &taken); err != nil {
			record, count, stuck[to], wasted = m.NoteFailure, "waiting", true, wasted+time.Since(started)
		}
		if err := errors.Join(step.Update(ctx, record), ctx.Err()); err != nil {
			return err
		}
		step.Count(count, 1)
	}
	if len(stuck) > 0 {
		step.Note("mail to %d people failed, and is tried again each hour", len(stuck))
	}
	return nil
}

// send tries once more if the service took a message a moment ago, since it may only be limiting the rate.
func (s *Service) send(ctx context.Context, message mail.Message, lastTaken *time.Time) error {
	err := s.mailer.Send(ctx, message)
	if err != nil && time.Since(*lastTaken) < time.Second {
		jobs.Sleep(ctx, time.Second)
		err = s.mailer.Send(ctx, message)
	}
	if err == nil {
		*lastTaken = time.Now()
	}
	return err
}

// compose returns storage.ErrNotFound if the account or the alert is gone, or the person no longer gets its mail.
func (s *Service) compose(q storage.Querier, m alerts.Mail) (mail.Message, error) {
	account, err := accounts.ByID(q, m.AccountID)
	if err != nil {
		return mail.Message{}, err
	}
	people, err := recipients(q, account)
	if err != nil {
		return mail.Message{}, err
	}
	i := slices.IndexFunc(people, func(person accounts.Membership) bool { return person.PersonID == m.PersonID })
	if i < 0 {
		return mail.Message{}, storage.ErrNotFound
	}
	a, err := alerts.ByID(q, m.AccountID, m.AlertID)
	headline, body := s.message(account, a, m.Resolved)
	when := "This is as of " + m.CreatedAt.UTC().Format(momentLayout) + ". That page also says who gets this mail.\n"
	return mail.Message{To: people[i].Email, Subject: headline, Text: string(a.Title) + ".\n\n" + body + "\n\n" + when}, err
}
