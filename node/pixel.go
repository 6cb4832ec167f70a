package node

func (*Node) addPixel() error { return nil }
