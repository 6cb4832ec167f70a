package routing

// TypedSlug is a slug less the stray characters at its end, or "" if no link could have it.
func TypedSlug(text string) string { return address(NoLink, "", text).Slug }
