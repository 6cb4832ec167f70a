package links

import "tapline/storage/retention"

// ImportRetention declares the tables that make an import repeatable.
var ImportRetention = []retention.Table{{
	Name: "import_progress", About: "How far an import has got",
	Plain: "user_id source stream last_time last_id",
}, {
	Name: "imported_clicks", About: "Click counts that links brought with them",
	Plain: "link_seq user_id click_count",
	Ties:  []retention.Tie{retention.Link.By("link_seq")},
}}
