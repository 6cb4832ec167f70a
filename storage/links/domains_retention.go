package links

import "tapline/storage/retention"

// DomainRetention declares the tables of custom domains. The domain job ends their rows.
var DomainRetention = []retention.Table{{
	Name: "custom_domains", About: "Custom domains",
	Plain: "seq id user_id hostname status status_at dns_records problem requested created_at checked_at activated_at chosen_at removed_at",
}, {
	Name: "released_hostnames", About: "Deleted domains whose certificates have yet to follow", Global: true,
	Plain: "hostname",
}}
