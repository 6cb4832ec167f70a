package fields

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tapline/node/refusal"
	"tapline/storage"
)

// MaxURLLength is the longest URL that a link or an app can hold, in bytes.
const MaxURLLength = 8192

// Check collects what is wrong with a request. Its methods also tidy the value
// that they are given, and pass an empty one.
type Check struct{ failures []*refusal.Error }

// Fail notes a problem, worded to follow the field's name.
func (c *Check) Fail(field, problem string) {
	c.failures = append(c.failures, refusal.InvalidField(field, "%s", problem))
}

// FailNaming is Fail for a problem that names other fields, with a %s for each.
func (c *Check) FailNaming(field, problem string, others ...string) {
	c.failures = append(c.failures, refusal.InvalidFields(field, problem, others...))
}

// Err returns the first problem as a 400, looking only at the named fields if
// any are given.
func (c *Check) Err(only ...string) error {
	for _, failure := range c.failures {
		if len(only) == 0 || slices.Contains(only, failure.Field) {
			return failure
		}
	}
	return nil
}

// Text trims a value of at most limit characters.
func (c *Check) Text(field string, value *storage.Text, limit int) {
	*value = storage.Text(strings.TrimSpace(string(*value)))
	if utf8.RuneCountInString(string(*value)) > limit {
		c.Fail(field, fmt.Sprintf("must be at most %d characters", limit))
	} else if strings.ContainsRune(string(*value), 0) { // no CSV file could hold it
		c.Fail(field, "must not hold a null character")
	}
}

// Line is Text with no control characters.
func (c *Check) Line(field string, value *storage.Text, limit int) {
	if c.Text(field, value, limit); strings.ContainsFunc(string(*value), unicode.IsControl) {
		c.Fail(field, "must not hold control characters")
	}
}

// Pattern trims a value that must match. The shape is described to the caller.
func (c *Check) Pattern(field string, value *storage.Text, pattern *regexp.Regexp, shape string) {
	if c.Text(field, value, 255); *value != "" && !pattern.MatchString(string(*value)) {
		c.Fail(field, "must be "+shape)
	}
}

// URL trims an http or https URL, and returns its host in lower case. The text
// is otherwise kept as it was sent, since rebuilding it could change its meaning.
func (c *Check) URL(field string, value *storage.Text) (host string) {
	if *value = storage.Text(strings.TrimSpace(string(*value))); *value == "" {
		return ""
	}
	if len(*value) > MaxURLLength {
		c.Fail(field, fmt.Sprintf("must be at most %d bytes", MaxURLLength))
	} else if host = WebHost(string(*value)); host == "" {
		c.Fail(field, "must be an http or https URL")
	}
	return host
}

// WebHost returns the lower-case host of an http or https URL, and "" for any
// other text.
func WebHost(text string) string {
	// Browsers accept a stray % after the host, and Go does not.
	parsed, err := url.Parse(strings.ReplaceAll(text, "%", "%25"))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		strings.ContainsFunc(text, unicode.IsControl) || strings.ContainsAny(parsed.Host, `%<>"`) {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// Route tidies a deep-link path.
func (c *Check) Route(field string, value *storage.Text) {
	route, ok := CleanRoute(string(*value))
	if *value = storage.Text(route); !ok {
		c.Fail(field, "must be a relative route of at most 512 characters, with no colon, #, semicolon or whitespace")
	}
}

// CleanRoute removes a route's leading slashes, and reports whether it is safe
// inside an intent URL.
func CleanRoute(text string) (route string, ok bool) {
	route = strings.TrimLeft(strings.TrimSpace(text), "/")
	return route, utf8.RuneCountInString(route) <= 512 && !strings.ContainsFunc(route, func(r rune) bool {
		return r == ':' || r == '#' || r == ';' || unicode.IsSpace(r) || unicode.IsControl(r)
	})
}
