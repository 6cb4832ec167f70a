package domains

import (
	"context"
	"errors"
	"fmt"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/links"
)

// One run checks this many domains, ends as many, and deletes as many certificates.
const perRun = 50

// job is the hourly sweep.
func (s *Service) job() jobs.Job {
	return jobs.Job{
		Name: "custom-domains", Trigger: jobs.Hourly,
		About: "Checks custom domains, and deletes those past their grace",
		Run: func(ctx context.Context, step *jobs.Step) error {
			if !s.offered() {
				return step.Skip("custom domains are not configured")
			}
			return errors.Join(s.checkDue(ctx, step), s.endLapsed(ctx, step), s.deleteCertificates(ctx, step))
		},
	}
}

func (s *Service) checkDue(ctx context.Context, step *jobs.Step) error {
	due, err := links.DueDomains(step.Reader(ctx), step.Now(), perRun)
	for i, seen := range s.observeAll(ctx, due) {
		if err := storeCheck(ctx, step, due[i], seen); err != nil {
			return err
		}
	}
	return err
}

func storeCheck(ctx context.Context, step *jobs.Step, d links.Domain, seen observation) error {
	if seen.Unsure {
		step.Count("unanswered", 1)
		step.Note("%s: %s", d.Hostname, seen.Problem)
	} else {
		step.Count("checked", 1)
	}
	return ifStillThere(ctx, step, d, func(tx *storage.Tx, _ links.Domain) error {
		_, err := note(tx, seen)
		return err
	})
}

func (s *Service) endLapsed(ctx context.Context, step *jobs.Step) error {
	lapsed, err := links.LapsedDomains(step.Reader(ctx), step.Now(), perRun)
	for _, d := range lapsed {
		// A moved domain goes only on the word of a last check, since it may be back.
		if d.Waits() {
			seen := s.observe(ctx, d)
			if err := storeCheck(ctx, step, d, seen); err != nil {
				return err
			} else if seen.Unsure {
				continue
			}
		}
		var outcome string
		if err := ifStillThere(ctx, step, d, func(tx *storage.Tx, d links.Domain) (err error) {
			switch end := d.DeleteAt(); {
			case end != 0 && end <= tx.Now():
				outcome, err = "deleted", erase(tx, system(d), d)
			case end == 0 && d.Status == links.DomainFailed && tx.Now().Sub(d.StatusAt) >= links.DomainGrace:
				outcome = "abandoned"
				_, err = beginGrace(tx, system(d), d)
			}
			return err
		}); err != nil {
			return err
		} else if outcome != "" {
			step.Count(outcome, 1)
		}
	}
	return err
}

// ifStillThere gives change the domain as it is now: its owner may have acted since it was read.
func ifStillThere(
	ctx context.Context, step *jobs.Step, d links.Domain, change func(*storage.Tx, links.Domain) error,
) error {
	return step.Update(ctx, func(tx *storage.Tx) error {
		current, err := storage.Optional(links.DomainByID(tx, d.AccountID, d.ID))
		if current == nil {
			return err
		}
		return change(tx, *current)
	})
}

func (s *Service) deleteCertificates(ctx context.Context, step *jobs.Step) error {
	if s.fly == nil {
		return nil
	}
	released, failures := links.ReleasedDomains(step.Reader(ctx), perRun)
	for _, hostname := range released {
		if claimed, err := links.DomainIsClaimed(step.Reader(ctx), hostname); claimed || err != nil {
			failures = errors.Join(failures, err)
			continue // it was added again during this run
		}
		if err := s.fly.release(ctx, hostname); err != nil {
			failures = errors.Join(failures, fmt.Errorf("delete the certificate of %s: %w", hostname, err))
			continue
		}
		if err := step.Update(ctx, func(tx *storage.Tx) error {
			_, err := links.ForgetReleasedDomain(tx, hostname)
			return err
		}); err != nil {
			return err
		}
		step.Count("certificates_deleted", 1)
	}
	return failures
}
