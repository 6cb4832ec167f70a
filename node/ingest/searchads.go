package ingest

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"tapline/jobs/fetch"
	"tapline/node/decisions/attribution"
	"tapline/node/frame/core"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/installs"
)

const (
	firstAttempts = 3
	// Installs beyond these wait for the hourly job.
	mostTokensAtOnce  = 256
	mostTokensWaiting = 10_000

	// A development build gets a fixed, made-up campaign of this organization.
	sampleOrgID = 1234567890
)

var appleLimits = fetch.Limits{Timeout: 10 * time.Second, MaxBytes: 64 << 10}

// searchAds exchanges installs' AdServices tokens with Apple: at once on the
// node that took the install, and every hour for those that stay pending.
type searchAds struct {
	replica  *core.Replica
	settings settings.Outside
	log      *slog.Logger
	fresh    chan searchAdsTarget
	settle   core.Command[appleAnswer, storage.Text]
}

type searchAdsTarget struct {
	AccountID int64
	InstallID string
}

// appleAnswer is what Apple said of one of an install's tokens.
type appleAnswer struct {
	Install searchAdsTarget
	TokenAt storage.Time // tells the token from one that a claim has brought since
	Asked   bool
	Status  int // 0 if no answer came
	Body    []byte
}

// newSearchAds defines the command.
func newSearchAds(replica *core.Replica, outside settings.Outside, log *slog.Logger) *searchAds {
	return &searchAds{
		replica: replica, settings: outside, log: log,
		fresh:  make(chan searchAdsTarget, mostTokensWaiting),
		settle: core.Define(replica.Cluster, "search_ads.settle", settleSearchAds),
	}
}

// follow has each install or claim that brings a token start its first attempts.
func (s *searchAds) follow(in *Ingest) {
	register, claim := in.Install, in.Claim
	in.Install = func(ctx context.Context, launch Launch) (Outcome, error) {
		outcome, err := register(ctx, launch)
		if err == nil && !outcome.Replayed && launch.Report.ASAToken != "" {
			s.start(searchAdsTarget{launch.AccountID, outcome.InstallID})
		}
		return outcome, err
	}
	in.Claim = func(ctx context.Context, late Claim) (Outcome, error) {
		outcome, err := claim(ctx, late)
		if err == nil && late.Report.ASAToken != "" {
			s.start(searchAdsTarget{late.AccountID, late.InstallID})
		}
		return outcome, err
	}
}

func (s *searchAds) start(install searchAdsTarget) {
	select {
	case s.fresh <- install:
	default:
	}
}

// run makes the first attempts, until its context ends.
func (s *searchAds) run(ctx context.Context) {
	var running errgroup.Group
	running.SetLimit(mostTokensAtOnce)
	for {
		select {
		case <-ctx.Done():
			_ = running.Wait() // none returns an error
			return
		case install := <-s.fresh:
			running.Go(func() error {
				if err := s.attempt(ctx, install); err != nil && ctx.Err() == nil {
					s.log.Warn("an Apple Search Ads token is left for the hourly job", "error", err)
				}
				return nil
			})
		}
	}
}

// attempt asks again only after a 404, which Apple gives for a token that is too fresh.
func (s *searchAds) attempt(ctx context.Context, t searchAdsTarget) error {
	for left := firstAttempts; ; left-- {
		install, err := storage.Optional(installs.ByID(s.replica.DB.Reader(ctx), t.AccountID, t.InstallID))
		if install == nil || install.ASAStatus != installs.SearchAdsPending {
			return err
		}
		said := s.ask(ctx, *install)
		if _, err := s.settle(ctx, said); err != nil || said.Status != http.StatusNotFound || left == 1 {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Duration(s.settings.ASARetryDelayMS) * time.Millisecond):
		}
	}
}

// ask calls Apple, unless the token is settled without an answer: it has expired, or is gone.
func (s *searchAds) ask(ctx context.Context, install installs.Install) appleAnswer {
	said := appleAnswer{Install: searchAdsTarget{install.AccountID, install.ID}, TokenAt: install.ASATokenAt}
	url := s.settings.ASAURL
	attribution.SettleSearchAds(&install, 0, nil, s.replica.Now())
	if said.Asked = url != "" && install.ASAStatus == installs.SearchAdsPending; said.Asked {
		said.Status, said.Body, _ = appleLimits.PostText(ctx, url, string(install.ASAToken)) // the status tells of a failure
	}
	return said
}

// MakeUpAppleAnswer settles the token of a made-up install, without asking Apple.
func MakeUpAppleAnswer(tx *storage.Tx, launch Launch, installID string, body []byte) error {
	_, err := settleSearchAds(tx, appleAnswer{
		Install: searchAdsTarget{launch.AccountID, installID}, TokenAt: launch.Received, Status: http.StatusOK, Body: body,
	})
	return err
}

// settleSearchAds returns the install's new status, or "" if the answer is of no more use.
func settleSearchAds(tx *storage.Tx, said appleAnswer) (storage.Text, error) {
	stored, err := storage.Optional(installs.ByID(tx, said.Install.AccountID, said.Install.InstallID))
	if stored == nil || stored.ASAStatus != installs.SearchAdsPending || stored.ASATokenAt != said.TokenAt {
		return "", err
	}
	install := *stored
	if said.Asked {
		install.ASAAttempts++
	}
	attribution.SettleSearchAds(&install, said.Status, said.Body, tx.Now())
	if record := install.ASAAttribution; record != nil && record.OrgID != nil && *record.OrgID == sampleOrgID {
		if account, err := accounts.ByID(tx, install.AccountID); err != nil {
			return "", err
		} else if !account.IsTest() {
			install.ASAStatus, install.ASAAttribution = installs.SearchAdsNoAttribution, nil
		}
	}
	if install.ASAStatus != installs.SearchAdsPending {
		install.UpdatedAt = tx.Now()
	}
	if install.ASAStatus != installs.SearchAdsResolved {
		return install.ASAStatus, installs.Save(tx, *stored, install)
	}
	if err := creditCampaign(tx, &install, noMetaKeys); err != nil {
		return "", err
	}
	return install.ASAStatus, recreditInstall(tx, *stored, install)
}
