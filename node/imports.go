package node

import (
	"context"

	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/node/routing"
)

type importServices struct{}

func (n *Node) addImports() error {
	n.Taps.AddLongLink = n.addLongLink
	return nil
}

func (n *Node) addLongLink(ctx context.Context, accountID int64) error {
	_, err := n.Manage.UpsertLink(ctx, manage.Change{
		Actor:  manage.Actor{AccountID: accountID, Via: manage.Operator.Via},
		Fields: fields.Object{"slug": []byte(`"` + routing.LongLinkSlug + `"`), "label": []byte(`"Firebase long links"`)},
	})
	return err
}
