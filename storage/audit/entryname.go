package audit

// ComponentName is its name in the OpenAPI document, which has another Entry.
func (Entry) ComponentName() string { return "audit.Entry" }
