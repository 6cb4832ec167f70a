package linkfile

import (
	"slices"
	"strings"

	"tapline/node/frame/fields"
	"tapline/storage"
)

// slugs returns at least one. Bitly gives a link a custom address beside the
// generated one, and either may be in print.
func (r *reading) slugs() (slugs []string) {
	if r.Slug != "" {
		_, slug := r.split(r.Slug)
		return []string{slug}
	}
	isSeparator := func(c rune) bool { return strings.ContainsRune(" ,;|\n", c) }
	addresses := strings.FieldsFunc(storage.Cut(string(r.customURL), fields.MaxURLLength), isSeparator)
	if r.shortURL != "" || len(addresses) == 0 {
		addresses = append(addresses, string(r.shortURL))
	}
	for _, address := range addresses {
		if host, slug := r.split(address); len(slugs) > 0 && host == "bit.ly" {
			r.warn("the bit.ly address beside a custom link is dropped, since that domain cannot move")
		} else if !slices.Contains(slugs, slug) {
			slugs = append(slugs, slug)
		}
	}
	return slugs
}

// split takes a slug, or a short link with or without its scheme.
func (r *reading) split(address string) (host, slug string) {
	_, rest, hasScheme := strings.Cut(address, "://")
	if !hasScheme {
		rest = address
	}
	host, path, hasPath := strings.Cut(rest, "/")
	if !hasScheme && (!hasPath || host != "" && !strings.Contains(host, ".")) {
		return "", address
	}
	path = strings.Trim(path[:strings.IndexAny(path+"?", "?#")], "/")
	last := strings.LastIndexByte(path, '/')
	if last >= 0 && !strings.HasPrefix(path, "r/") {
		r.warn("the short link's path before its last segment is dropped, and needs a rewrite in front of Tapline")
	}
	return strings.ToLower(host), path[last+1:]
}
