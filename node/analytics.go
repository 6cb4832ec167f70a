package node

func (*Node) addAnalytics() error { return nil }

type analyticsServices struct{}
