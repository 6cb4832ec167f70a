package imports

import (
	"bytes"
	"context"

	"tapline/node/frame/admin"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/imports/linkfile"
	"tapline/storage/accounts"
)

// The operations of `tapline import`, `import-dectog`, `adopt-key` and `export-links`.
var (
	FileOp        = admin.Op[ForAccount[ImportedFile], Report]{Name: "import-file"}
	DecTogOp      = admin.Op[ForAccount[Source], Moved]{Name: "import-dectog"}
	AdoptKeyOp    = admin.Op[ForAccount[OfferedKey], AdoptedKey]{Name: "adopt-key"}
	ExportLinksOp = admin.Op[ForAccount[admin.None], []byte]{Name: "export-links"}
)

// ForAccount is an operator's request in one account.
type ForAccount[T any] struct {
	Username string
	Request  T
}

// ImportedFile is a file of links, as it was saved.
type ImportedFile struct {
	Data    []byte
	Options linkfile.Options
	Mode
}

func (im *Importer) operations() []admin.Handler {
	return []admin.Handler{
		inAccount(im.replica, FileOp, im.importSent),
		inAccount(im.replica, DecTogOp, im.DecTog),
		inAccount(im.replica, AdoptKeyOp, im.adoptOffered),
		inAccount(im.replica, ExportLinksOp, im.exportWhole),
	}
}

func inAccount[In, Out any](
	replica *core.Replica, op admin.Op[ForAccount[In], Out],
	run func(context.Context, change.Actor, accounts.Account, In) (Out, error),
) admin.Handler {
	return op.Handle(func(ctx context.Context, in ForAccount[In]) (out Out, err error) {
		account, err := core.AccountNamed(ctx, replica, in.Username)
		if err != nil {
			return out, err
		}
		return run(ctx, change.Operator.In(account.ID), account, in.Request)
	})
}

func (im *Importer) importSent(
	ctx context.Context, actor change.Actor, _ accounts.Account, sent ImportedFile,
) (Report, error) {
	file, err := linkfile.Open(sent.Data, sent.Options)
	if err != nil {
		return Report{}, err
	}
	return im.File(ctx, actor, file, sent.Mode)
}

func (im *Importer) adoptOffered(
	ctx context.Context, actor change.Actor, _ accounts.Account, offered OfferedKey,
) (AdoptedKey, error) {
	return im.Adopt(ctx, actor, offered)
}

func (im *Importer) exportWhole(
	ctx context.Context, actor change.Actor, account accounts.Account, _ admin.None,
) ([]byte, error) {
	var file bytes.Buffer
	err := im.Export(ctx, actor, account, &file)
	return file.Bytes(), err
}
