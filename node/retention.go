package node

func (*Node) addRetention() error { return nil }

type retentionServices struct{}
