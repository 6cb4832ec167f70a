package demo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tapline/node/frame/admin"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/alerts"
	"tapline/storage/links"
	"tapline/storage/reports"
)

// The demo's account, and its usual size.
const (
	Username  = links.DemoUsername
	UsualTaps = 20_000
	UsualDays = 90

	mostTaps = 100_000_000
	mostDays = 3650
)

// Op is `tapline demo`.
var Op = admin.Op[Size, Created]{Name: "demo"}

// ErrExists refuses to mix made-up history into an account that may be in use.
var ErrExists = errors.New("the account demo exists already: for a fresh one, use another DATA_DIR")

// Size is that of a history.
type Size struct{ Taps, Days int }

// Created is the demo's account, with what is shown only once.
type Created struct {
	auth.CreatedAccount
	PartnerURL string `json:"partner_url"`
}

// Create makes the demo account, with a history that ends now.
func (w *Writer) Create(ctx context.Context, size Size) (Created, error) {
	if size.Taps < 0 || size.Taps > mostTaps || size.Days < 1 || size.Days > mostDays {
		return Created{}, fmt.Errorf("--taps must be from 0 to %d, and --days from 1 to %d",
			mostTaps, mostDays)
	}
	if err := w.replica.Cluster.CatchUp(ctx); err != nil {
		return Created{}, err
	}
	if existing, err := storage.Optional(accounts.ByUsername(w.replica.DB.Reader(ctx), Username)); err != nil {
		return Created{}, err
	} else if existing != nil {
		return Created{}, ErrExists
	}
	account, keys, err := w.issuer.CreateAccount(ctx, change.Operator, Username, "demo@example.com")
	if err != nil {
		return Created{}, err
	}
	created := Created{CreatedAccount: auth.Created(account, keys, w.hosts.Base.String())}
	if err := w.addHistory(ctx, account.ID, size); err != nil {
		return created, err
	}
	page := map[string]any{"tag": creatorsTag, "name": "Creator videos", "show_revenue": true}
	created.PartnerURL, err = w.others.ShareTag(ctx, changeOf(change.Operator.In(account.ID), page))
	return created, err
}

func (w *Writer) addHistory(ctx context.Context, accountID int64, size Size) error {
	// An hourly run would take a history that is half written for a collapse.
	if _, err := w.watch(ctx, watchlist{accountID, alerts.Kinds}); err != nil {
		return err
	}
	dates := calendar{w.replica.Now(), size.Days}
	var shown time.Time
	if err := w.fill(ctx, accountID, size.Taps, dates, func(written int) {
		if time.Since(shown) >= time.Second || written == size.Taps {
			admin.Progress(ctx, "%d of %d taps (%d%%)", written, size.Taps, 100*written/size.Taps)
			shown = time.Now()
		}
	}); err != nil {
		return err
	}
	if err := w.catchUpRollups(ctx, accountID); err != nil {
		return err
	}
	return w.replayAlerts(ctx, accountID, dates)
}

// catchUpRollups repeats the hourly run, since each builds only so many days.
func (w *Writer) catchUpRollups(ctx context.Context, accountID int64) error {
	for reached := reports.Day(0); ; {
		if err := w.others.RunHourly(ctx); err != nil {
			return err
		}
		state, err := reports.RollupStateOf(w.replica.DB.Reader(ctx), accountID)
		yesterday := reports.DayOf(w.replica.Now().Add(-24 * time.Hour))
		if err != nil || state.Through <= reached || state.Through >= yesterday {
			return err
		}
		reached = state.Through
	}
}
