package node

func (*Node) addGeo() error { return nil }

// GeoStatus is the address databases in use.
type GeoStatus struct{}

type geoServices struct{}
