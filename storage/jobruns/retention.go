package jobruns

import "tapline/storage/retention"

// Retention declares the family's tables.
var Retention = []retention.Table{{
	Name: "job_runs", About: "Runs of scheduled jobs", Global: true,
	Age: "finished_at", Delete: retention.Days(30),
	Plain: "seq trigger slot requested only_table only_account status node_id term claims started_at finished_at jobs",
}, {
	Name: "job_triggers", About: "How far each schedule has fired", Global: true,
	Plain: "trigger fired_through",
}, {
	Name: "job_outcomes", About: "How each job last ended", Global: true,
	Plain: "name failed duration_ms counts finished_at succeeded_at",
}}
