package node

func (*Node) addJobs() error { return nil }

type jobServices struct{}
