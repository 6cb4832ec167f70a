package cluster

import (
	"fmt"

	"tapline/storage/retention"
)

// Retention declares the cluster's own tables.
var Retention = []retention.Table{{
	Name: "outbox_streams", About: "How far each outbox has been applied", Global: true,
	Plain: "stream position",
}, {
	Name: "dead_letters", About: "Records that could not be applied", Global: true,
	Age: "created_at", Delete: retention.Days(7),
	Plain:    "seq stream position kind created_at",
	Personal: "payload error",
}, {
	Name: "command_results", About: "Answers to forwarded requests, kept for a retry", Global: true,
	// Each command prunes these. The sweep is for a cluster that has gone quiet.
	Age: fmt.Sprintf("created_at + %d", CommandResultLife.Milliseconds()), Delete: retention.Days(0),
	Plain:    "id created_at",
	Personal: "result",
	Mentions: "result", Order: "created_at",
}}
