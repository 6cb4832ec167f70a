package node

func (*Node) addImports() error { return nil }

type importServices struct{}
