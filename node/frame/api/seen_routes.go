package api

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const (
	// A path begins with a dialect, a version and a subject, as in /api/v1/links or /branch/v3/events.
	namingSegments = 3
	maxSegments    = 5
)

var routeWord = regexp.MustCompile(`^(v\d{1,2}|[a-z][a-z_-]{0,23})$`)

// withoutIDs keeps the words that name a route. After those an id can be any word, so it keeps only the API's own.
func (a *API) withoutIDs(path string) string {
	segments := strings.SplitN(strings.Trim(path, "/"), "/", maxSegments+1)
	for i, segment := range segments {
		if i == maxSegments || !routeWord.MatchString(segment) || (i >= namingSegments && !a.hasWord(segment)) {
			segments[i] = "…"
		}
	}
	return "/" + strings.Join(segments, "/")
}

func (a *API) hasWord(word string) bool {
	return slices.ContainsFunc(a.routes, func(r Route) bool { return strings.Contains("/"+r.Path+"/", "/"+word+"/") })
}

// knownMethod is there because a method is any word that a caller likes.
func (c *Call) knownMethod() string {
	switch c.Method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete:
		return c.Method
	}
	return "OTHER"
}
