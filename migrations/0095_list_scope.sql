-- Listing was part of links:read, and the keys that have shipped keep it.
UPDATE api_keys SET scopes = json_insert(scopes, '$[#]', 'links:list')
	WHERE kind = 'sdk' AND instr(scopes, '"links:read"') AND NOT instr(scopes, '"links:list"');
