package node

func (*Node) addEvents() error { return nil }

type eventServices struct{}
