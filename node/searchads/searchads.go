// Package searchads exchanges installs' AdServices tokens with Apple: at once on
// the node that took the install, and every hour for those that stay pending.
package searchads

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"tapline/jobs/fetch"
	"tapline/node/attribution"
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/installs"
	"tapline/storage/webhooks"
)

const (
	firstAttempts = 3
	// Installs beyond these wait for the hourly job.
	mostAtOnce  = 256
	mostWaiting = 10_000

	// A development build gets a fixed, made-up campaign of this organization.
	sampleOrgID = 1234567890
)

var limits = fetch.Limits{Timeout: 10 * time.Second, MaxBytes: 64 << 10}

// Exchange asks Apple about tokens.
type Exchange struct {
	core   *core.Core
	fresh  chan target
	settle decide.Command[answer, storage.Text]
}

type target struct {
	AccountID int64
	InstallID string
}

// answer is what Apple said of one of an install's tokens.
type answer struct {
	Install target
	TokenAt storage.Time // tells the token from one that a claim has brought since
	Asked   bool
	Status  int // 0 if no answer came
	Body    []byte
}

// New defines the command.
func New(c *core.Core) *Exchange {
	return &Exchange{core: c, fresh: make(chan target, mostWaiting), settle: decide.Define(c.Cluster, "search_ads.settle", settle)}
}

// Follow has each install or claim that brings a token start its first attempts.
func (e *Exchange) Follow(in *ingest.Ingest) {
	register, claim := in.Install, in.Claim
	in.Install = func(ctx context.Context, launch ingest.Launch) (ingest.Outcome, error) {
		outcome, err := register(ctx, launch)
		if err == nil && !outcome.Replayed && launch.Report.ASAToken != "" {
			e.start(target{launch.AccountID, outcome.InstallID})
		}
		return outcome, err
	}
	in.Claim = func(ctx context.Context, late ingest.Claim) (ingest.Outcome, error) {
		outcome, err := claim(ctx, late)
		if err == nil && late.Report.ASAToken != "" {
			e.start(target{late.AccountID, late.InstallID})
		}
		return outcome, err
	}
}

func (e *Exchange) start(install target) {
	select {
	case e.fresh <- install:
	default:
	}
}

// Run makes the first attempts, until its context ends.
func (e *Exchange) Run(ctx context.Context) {
	var running errgroup.Group
	running.SetLimit(mostAtOnce)
	for {
		select {
		case <-ctx.Done():
			_ = running.Wait() // none returns an error
			return
		case install := <-e.fresh:
			running.Go(func() error {
				if err := e.attempt(ctx, install); err != nil && ctx.Err() == nil {
					e.core.Log.Warn("an Apple Search Ads token is left for the hourly job", "error", err)
				}
				return nil
			})
		}
	}
}

// attempt asks again only after a 404, which Apple gives for a token that is too fresh.
func (e *Exchange) attempt(ctx context.Context, t target) error {
	for left := firstAttempts; ; left-- {
		install, err := storage.Optional(installs.ByID(e.core.DB.Reader(ctx), t.AccountID, t.InstallID))
		if install == nil || install.ASAStatus != installs.SearchAdsPending {
			return err
		}
		said := e.ask(ctx, *install)
		if _, err := e.settle(ctx, said); err != nil || said.Status != http.StatusNotFound || left == 1 {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Duration(e.core.Settings.Outside.ASARetryDelayMS) * time.Millisecond):
		}
	}
}

// ask calls Apple, unless the token is settled without an answer: it has expired, or is gone.
func (e *Exchange) ask(ctx context.Context, install installs.Install) answer {
	said, url := answer{Install: target{install.AccountID, install.ID}, TokenAt: install.ASATokenAt}, e.core.Settings.Outside.ASAURL
	attribution.SettleSearchAds(&install, 0, nil, e.core.Now())
	if said.Asked = url != "" && install.ASAStatus == installs.SearchAdsPending; said.Asked {
		said.Status, said.Body, _ = limits.PostText(ctx, url, string(install.ASAToken)) // the status tells of a failure
	}
	return said
}

// settle returns the install's new status, or "" if the answer is of no more use.
func settle(tx *storage.Tx, said answer) (storage.Text, error) {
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
	if err := installs.Save(tx, *stored, install); err != nil || install.ASAStatus != installs.SearchAdsResolved {
		return install.ASAStatus, err
	}
	return install.ASAStatus, webhooks.QueueInstall(tx, webhooks.AppInstallUpdated, install)
}
