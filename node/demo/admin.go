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
var Op = admin.Op[Size, auth.CreatedAccount]{Name: "demo"}

// ErrExists refuses to mix made-up history into an account that may be in use.
var ErrExists = errors.New("the account demo exists already: for a fresh one, use another DATA_DIR")

// Size is that of a history.
type Size struct{ Taps, Days int }

// Create makes the demo account, with a history that ends now.
func (w *Writer) Create(ctx context.Context, size Size) (auth.CreatedAccount, error) {
	if size.Taps < 0 || size.Taps > mostTaps || size.Days < 1 || size.Days > mostDays {
		return auth.CreatedAccount{}, fmt.Errorf("--taps must be from 0 to %d, and --days from 1 to %d",
			mostTaps, mostDays)
	}
	if err := w.replica.Cluster.CatchUp(ctx); err != nil {
		return auth.CreatedAccount{}, err
	}
	if existing, err := storage.Optional(accounts.ByUsername(w.replica.DB.Reader(ctx), Username)); err != nil {
		return auth.CreatedAccount{}, err
	} else if existing != nil {
		return auth.CreatedAccount{}, ErrExists
	}
	account, keys, err := w.issuer.CreateAccount(ctx, change.Operator, Username, "demo@example.com")
	if err != nil {
		return auth.CreatedAccount{}, err
	}
	var shown time.Time
	err = w.fill(ctx, account.ID, size.Taps, size.Days, func(written int) {
		if time.Since(shown) >= time.Second || written == size.Taps {
			admin.Progress(ctx, "%d of %d taps (%d%%)", written, size.Taps, 100*written/size.Taps)
			shown = time.Now()
		}
	})
	if err == nil {
		err = w.catchUpRollups(ctx, account.ID)
	}
	return auth.Created(account, keys, w.hosts.Base.String()), err
}

// catchUpRollups repeats the hourly run, since each builds only so many days.
func (w *Writer) catchUpRollups(ctx context.Context, accountID int64) error {
	for reached := reports.Day(0); ; {
		if err := w.runHourly(ctx); err != nil {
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
