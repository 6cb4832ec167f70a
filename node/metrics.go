package node

func (*Node) addMetrics() error { return nil }
