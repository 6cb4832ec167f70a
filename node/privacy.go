package node

func (*Node) addPrivacy() error { return nil }

type privacyServices struct{}
