package node

func (*Node) addDashboard() error { return nil }

type dashboardServices struct{}
