package node

func (*Node) addMCP() error { return nil }
