package backup

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "backup_holder", About: "Which node makes the backup", Global: true,
	Plain: "id cluster_id node_id",
}}
