package node

func (*Node) addDemo() error { return nil }
