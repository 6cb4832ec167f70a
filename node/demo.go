package node

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tapline/jobs"
	"tapline/node/admin"
	"tapline/node/demo"
	"tapline/node/manage"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/storage/rollups"
)

// The demo's account, and its usual size.
const (
	DemoUsername = "demo"
	DemoTaps     = 20_000
	DemoDays     = 90

	mostDemoTaps = 100_000_000
	mostDemoDays = 3650
)

// DemoOp is `tapline demo`.
var DemoOp = admin.Op[DemoRequest, CreatedAccount]{Name: "demo"}

// ErrDemoExists refuses to mix made-up history into an account that may be in use.
var ErrDemoExists = errors.New("the account demo exists already: for a fresh one, use another DATA_DIR")

// DemoRequest is the size of a history.
type DemoRequest struct{ Taps, Days int }

func (n *Node) addDemo() error {
	n.demoWriter = demo.New(n.Core, n.Manage, n.Ingest)
	DemoOp.Serve(n.admin, n.Demo)
	return nil
}

// Demo creates the demo account, with a history that ends now.
func (n *Node) Demo(ctx context.Context, size DemoRequest) (CreatedAccount, error) {
	if size.Taps < 0 || size.Taps > mostDemoTaps || size.Days < 1 || size.Days > mostDemoDays {
		return CreatedAccount{}, fmt.Errorf("--taps must be from 0 to %d, and --days from 1 to %d", mostDemoTaps, mostDemoDays)
	}
	if existing, err := storage.Optional(n.findAccount(ctx, DemoUsername)); err != nil {
		return CreatedAccount{}, err
	} else if existing != nil {
		return CreatedAccount{}, ErrDemoExists
	}
	account, keys, err := n.Manage.CreateAccount(ctx, manage.Operator, DemoUsername, "demo@example.com")
	if err != nil {
		return CreatedAccount{}, err
	}
	var shown time.Time
	err = n.demoWriter.Fill(ctx, account.ID, size.Taps, size.Days, func(written int) {
		if time.Since(shown) >= time.Second || written == size.Taps {
			admin.Progress(ctx, "%d of %d taps (%d%%)", written, size.Taps, 100*written/size.Taps)
			shown = time.Now()
		}
	})
	if err == nil {
		err = n.catchUpRollups(ctx, account.ID)
	}
	return CreatedAccount{account.Username, account.Email, keys.Account, keys.SDK, n.Hosts.Base.String()}, err
}

// catchUpRollups repeats the hourly run, since each builds only so many days.
func (n *Node) catchUpRollups(ctx context.Context, accountID int64) error {
	for reached := rollups.Day(0); ; {
		if _, err := n.RunJobs(ctx, JobRequest{Request: jobruns.Request{Trigger: jobs.Hourly}}); err != nil {
			return err
		}
		state, err := rollups.StateOf(n.DB.Reader(ctx), accountID)
		if err != nil || state.Through <= reached || state.Through >= rollups.DayOf(n.Now().Add(-24*time.Hour)) {
			return err
		}
		reached = state.Through
	}
}
