package node

import (
	"bytes"
	"context"

	"tapline/node/admin"
	"tapline/node/fields"
	"tapline/node/importer"
	"tapline/node/linkfile"
	"tapline/node/manage"
	"tapline/node/routing"
	"tapline/storage/accounts"
	"tapline/storage/imports"
)

// The operations of `tapline import`, `import-dectog`, `adopt-key` and `export-links`.
var (
	ImportFileOp   = admin.Op[ForAccount[ImportedFile], importer.Report]{Name: "import-file"}
	ImportDecTogOp = admin.Op[ForAccount[importer.Source], importer.Moved]{Name: "import-dectog"}
	AdoptKeyOp     = admin.Op[ForAccount[OfferedKey], AdoptedKey]{Name: "adopt-key"}
	ExportLinksOp  = admin.Op[ForAccount[admin.None], []byte]{Name: "export-links"}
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
	DryRun  bool
}

// OfferedKey is a key of another service.
type OfferedKey struct {
	Key string
	manage.Grants
}

// AdoptedKey describes a key without giving it away.
type AdoptedKey struct {
	Kind   accounts.KeyKind `json:"kind"`
	Prefix string           `json:"prefix"`
}

func (n *Node) addImports() error {
	n.Tables.Declare(imports.Retention...)
	n.Importer = importer.New(n.Core, n.Manage)
	n.Taps.AddLongLink = n.addLongLink
	serveInAccount(n, ImportFileOp, func(ctx context.Context, actor manage.Actor, _ accounts.Account, sent ImportedFile) (importer.Report, error) {
		file, err := linkfile.Open(sent.Data, sent.Options)
		if err != nil {
			return importer.Report{}, err
		}
		return n.Importer.File(ctx, actor, file, sent.DryRun)
	})
	serveInAccount(n, ImportDecTogOp, n.Importer.DecTog)
	serveInAccount(n, AdoptKeyOp, func(ctx context.Context, actor manage.Actor, _ accounts.Account, offered OfferedKey) (AdoptedKey, error) {
		key, err := n.Importer.AdoptKey(ctx, actor, offered.Key, offered.Grants)
		return AdoptedKey{key.Kind, key.Prefix}, err
	})
	serveInAccount(n, ExportLinksOp, func(ctx context.Context, actor manage.Actor, account accounts.Account, _ admin.None) ([]byte, error) {
		var file bytes.Buffer
		err := n.Importer.Export(ctx, actor, account, &file)
		return file.Bytes(), err
	})
	return nil
}

func serveInAccount[In, Out any](n *Node, op admin.Op[ForAccount[In], Out], run func(context.Context, manage.Actor, accounts.Account, In) (Out, error)) {
	op.Serve(n.admin, func(ctx context.Context, in ForAccount[In]) (out Out, err error) {
		account, err := n.accountNamed(ctx, in.Username)
		if err != nil {
			return out, err
		}
		return run(ctx, manage.Operator.In(account.ID), account, in.Request)
	})
}

func (n *Node) addLongLink(ctx context.Context, accountID int64) error {
	_, err := n.Manage.UpsertLink(ctx, manage.Change{
		Actor:  manage.Operator.In(accountID),
		Fields: fields.Object{"slug": []byte(`"` + routing.LongLinkSlug + `"`), "label": []byte(`"Firebase long links"`)},
	})
	return err
}
