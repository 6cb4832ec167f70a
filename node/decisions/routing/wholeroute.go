package routing

import "strings"

// RouteOf takes a deep link that may be written whole, as myapp://shoes/42 or https://shop.example/shoes/42.
func RouteOf(path string) string {
	if _, isRoute := CleanRoute(path); isRoute {
		return path
	} else if IsAppAddress(path) {
		_, route, _ := strings.Cut(path, "://")
		return route
	} else if WebHost(path) != "" {
		return FirebaseRoute(path)
	}
	return path
}

// IsAppAddress reports whether an address is like myapp://shoes/42.
func IsAppAddress(address string) bool {
	scheme, _, hasScheme := strings.Cut(strings.ToLower(address), "://")
	return hasScheme && scheme != "http" && scheme != "https" && !strings.ContainsAny(scheme, "/?#")
}
