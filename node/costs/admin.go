package costs

import (
	"context"
	"strings"

	"tapline/node/frame/admin"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
)

// ImportOp is the operation of `tapline import-costs`.
var ImportOp = admin.Op[SentFile, Report]{Name: "import-costs"}

// SentFile is a file of costs, as it was saved, for the account with a username.
type SentFile struct {
	Username string
	Data     []byte
	Options
}

func (s *Service) importForOperator(ctx context.Context, sent SentFile) (Report, error) {
	account, err := core.AccountNamed(ctx, s.replica, sent.Username)
	if err != nil {
		return Report{}, err
	}
	report, err := s.importFile(ctx, change.Operator.In(account.ID), sent.Data, sent.Options, func(int) error { return nil })
	return report, hinted(err, func(option string) string { return "--" + strings.ReplaceAll(option, "_", "-") })
}
