package node

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tapline/node/admin"
	"tapline/node/linkapi"
	"tapline/node/manage"
	"tapline/storage"
)

// RegenerateKeyOp is `tapline account regenerate-key`. It takes a username.
var RegenerateKeyOp = admin.Op[string, linkapi.AccountKey]{Name: "account-regenerate-key"}

func (n *Node) regenerateKey(ctx context.Context, username string) (linkapi.AccountKey, error) {
	account, err := n.accountNamed(ctx, strings.ToLower(username))
	if errors.Is(err, storage.ErrNotFound) {
		return linkapi.AccountKey{}, fmt.Errorf("there is no account %q", username)
	} else if err != nil {
		return linkapi.AccountKey{}, err
	}
	key, err := n.Manage.RegenerateAccountKey(ctx, manage.Operator.In(account.ID))
	return linkapi.AccountKey{Username: account.Username, APIKey: key}, err
}
