package node

import "tapline/storage/retention"

func (*Node) addRetention() error { return nil }

type retentionServices struct {
	// Tables is complete once every feature has been added. A feature declares
	// its own with n.Tables.Declare(family.Retention...).
	Tables retention.Catalog
}
