package node

import (
	"tapline/node/courier"
	"tapline/node/mail"
	"tapline/node/webhookapi"
	"tapline/storage/webhooks"
)

func (n *Node) addWebhooks() error {
	n.Tables.Declare(webhooks.Retention...)
	webhooks.LogDeletion.Handle(n.Backlog, webhooks.DeleteLog)
	sender := courier.New(n.Core, func(message mail.Message) {
		if n.Mail.Enabled() { // the dashboard adds it later
			n.Mail.Queue(message)
		}
	})
	n.background(sender.Monitor)
	n.Jobs.Add(sender.Jobs()...)
	n.Webhooks = webhookapi.New(n.Core, sender)
	n.API.Add(n.Webhooks.Routes()...)
	return nil
}
