package retention

import "tapline/storage/backlog"

// Backlog declares storage/backlog's table.
var Backlog = Table{
	Name: "backlog", About: "Large changes that are under way, such as erasures",
	Fate:     "When the work is done, or " + InWords(backlog.FinishedLife) + " later if a caller may ask for its result.",
	Plain:    "seq user_id kind created_at due_at finished_at",
	Personal: "key state error",
}
