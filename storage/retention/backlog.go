package retention

// Backlog declares storage/backlog's table. A row goes when its work is done.
var Backlog = Table{
	Name: "backlog", About: "Large changes that are under way, until they are done",
	Plain:    "seq user_id kind created_at due_at finished_at",
	Personal: "key state error",
}
