package node

func (*Node) addRevenue() error { return nil }

type revenueServices struct{}
