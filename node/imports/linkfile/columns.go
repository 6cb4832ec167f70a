package linkfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Format is the service that wrote a file.
type Format string

// The formats. They differ in a few headers, and in where a link leads by default.
const (
	Tapline  Format = "tapline"
	Firebase Format = "firebase"
	Bitly    Format = "bitly"
	Branch   Format = "branch"
)

// Formats lists them.
var Formats = []Format{Tapline, Firebase, Bitly, Branch}

// Headers of any format, beside each field's own name. The first of a field's
// that a file has wins.
var commonAliases = map[string]string{
	"slug":           "alias back_half keyword short_code",
	"short_url":      "short_link short_dynamic_link bitlink",
	"custom_url":     "custom_link custom_links custom_bitlinks",
	"target":         "destination_url destination long_url original_url target_url url link deep_link",
	"fallback_url":   "ofl desktop_url",
	"ios_url":        "ifl",
	"ipad_url":       "ipfl",
	"android_url":    "afl",
	"og_title":       "st",
	"og_description": "sd",
	"og_image_url":   "si og_image",
	"label":          "name link_name title marketing_title",
	"app":            "app_id",
	"template":       "template_id",
	"created_at":     "creation_timestamp created date_created creation_date",
	"expires_at":     "expires expiry expiration_date exp_date",
	"disabled":       "paused",
	"click_count":    "clicks total_clicks engagements total_engagements",
}

// These come before the common ones.
var formatAliases = map[Format]map[string]string{
	Bitly: {"short_url": "link"},
	Branch: {
		"short_url":    "url link quick_link branch_link",
		"target":       "fallback_url canonical_url",
		"fallback_url": "desktop_url",
		"utm_source":   "channel",
		"utm_medium":   "feature",
	},
}

// fold makes "Short Link", "short-link" and "shortLink" one name, and takes
// Branch's marks off "data.$og_title".
func fold(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, strings.TrimPrefix(strings.ToLower(header), "data."))
}

var knownHeaders = func() map[string]bool {
	known := map[string]bool{}
	for _, field := range Fields() {
		names := field + " " + commonAliases[field]
		for aliases := range maps.Values(formatAliases) {
			names += " " + aliases[field]
		}
		for name := range strings.FieldsSeq(names) {
			known[fold(name)] = true
		}
	}
	return known
}()

func detect(headers []string) Format {
	has := func(names ...string) bool {
		return slices.ContainsFunc(headers, func(header string) bool { return slices.Contains(names, fold(header)) })
	}
	marked := slices.ContainsFunc(headers, func(header string) bool { return strings.ContainsAny(header, "$~") })
	switch {
	case has("slug") && has("target"):
		return Tapline
	case has("apn", "ibi", "afl", "ifl", "ofl") || has("shortlink", "shortdynamiclink") && has("link", "deeplink"):
		return Firebase
	case marked || has("channel", "feature") && has("alias", "url", "link", "quicklink") ||
		has("alias") && has("data", "deeplinkpath"):
		return Branch
	case has("bitlink", "customlink", "customlinks", "custombitlinks") ||
		has("link") && has("destinationurl", "longurl"):
		return Bitly
	}
	return Tapline
}

// Column is one of a file's columns.
type Column struct {
	Header string `json:"header"`
	Field  string `json:"field"` // "" if it is dropped
	Sample string `json:"-"`     // its first value
}

// mapColumns gives each field at most one column. Chosen goes from a folded
// header to a field, or to "" for none.
func mapColumns(headers []string, format Format, chosen map[string]string) []Column {
	columns, settled, taken := make([]Column, len(headers)), make([]bool, len(headers)), map[string]bool{}
	folded := make([]string, len(headers))
	for i, header := range headers {
		columns[i].Header, folded[i] = header, fold(header)
		if field, ok := chosen[folded[i]]; ok {
			if settled[i] = true; !taken[field] {
				columns[i].Field, taken[field] = field, true
			}
		}
	}
	claim := func(namesOf func(field string) string) {
		for _, field := range Fields() {
			for name := range strings.FieldsSeq(namesOf(field)) {
				i := slices.Index(folded, fold(name))
				if i >= 0 && !settled[i] && !taken[field] {
					columns[i].Field, settled[i], taken[field] = field, true, true
				}
			}
		}
	}
	claim(func(field string) string { return formatAliases[format][field] })
	claim(func(field string) string { return field })
	claim(func(field string) string { return commonAliases[field] })
	return columns
}

func (c Column) name() string { return cmp.Or(c.Header, "with no header") }
