package node

func (*Node) addExports() error { return nil }

type exportServices struct{}
