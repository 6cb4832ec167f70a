package node

import "tapline/storage/webhooks"

type webhookServices struct{}

func (n *Node) addWebhooks() error {
	n.Tables.Declare(webhooks.Retention...)
	return nil
}
