package node

func (*Node) addWebhooks() error { return nil }

type webhookServices struct{}
