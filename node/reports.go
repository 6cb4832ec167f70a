package node

func (*Node) addReports() error { return nil }
