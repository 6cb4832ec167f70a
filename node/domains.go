package node

func (*Node) addDomains() error { return nil }

type domainServices struct{}
