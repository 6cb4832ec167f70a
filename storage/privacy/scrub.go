package privacy

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// These keep the work in proportion to the text.
const (
	deepestText   = 16
	mostWordParts = 12
)

var (
	queryPart = regexp.MustCompile(`[^?&#]+`)
	word      = regexp.MustCompile(`\+\d{9,}\b|[\pL\pN]([\pL\pN@._+-]*[\pL\pN])?`)
	wordPart  = regexp.MustCompile(`[\pL\pN]+`)
)

// scrubber takes the names that it accepts out of text, and leaves the rest.
type scrubber func(n name, written string) bool

func scrubberOf(names ...name) scrubber {
	known := map[name]bool{}
	for _, n := range names {
		known[n] = true
	}
	return func(n name, _ string) bool { return known[n] }
}

// underKeys leaves out what counts anywhere.
func (known scrubber) underKeys() scrubber {
	return func(n name, written string) bool { return n.Kind != anywhere && known(n, written) }
}

func (known scrubber) isName(at place, text string) bool {
	if len(text) > longestName {
		return false
	}
	normal := normalize(text)
	if normal == "" || strings.Contains(normal, "://") { // a referrer is also a site
		return false
	}
	for kind, keys := range keysOf {
		if at.key != "" && known(name{kind, normal}, text) && keys.MatchString(at.key) {
			return true
		}
	}
	// Bare digits are as likely an ad campaign as a phone.
	return known(name{anywhere, normal}, text) && (!isNumber(normal) || strings.ContainsAny(text, "+( "))
}

// column returns a column's text without the names.
func (known scrubber) column(column, text string) string {
	if column == "routing_rules" {
		text = known.rulesMetadata(text)
	}
	at := place{}.under(column)
	if column == "referrer" { // a site, and not a customer
		at.key = ""
	} else if destination.MatchString(column) {
		known = known.underKeys()
	}
	clean := known.text(at, text)
	if clean != text && strings.HasSuffix(column, "_id") {
		return "" // what is left of an id could be another row's
	}
	return clean
}

// rulesMetadata scrubs the part of a link's rules that is no destination, as the link's own metadata is.
func (known scrubber) rulesMetadata(text string) string {
	var rules []struct{ Metadata json.RawMessage }
	_ = json.Unmarshal([]byte(text), &rules) // a link with no rules has none to scrub
	for _, rule := range rules {
		if stored := string(rule.Metadata); stored != "" {
			text = strings.Replace(text, stored, known.column("metadata", stored), 1)
		}
	}
	return text
}

// text follows JSON, queries, paths and escapes down to their values.
func (known scrubber) text(at place, text string) string {
	if text == "" || known.isName(at, text) {
		return ""
	}
	at.depth++
	inside := at.under("")
	key, value, isPair := strings.Cut(text, "=")
	switch {
	case at.depth > deepestText:
		return known.words(text)
	case strings.ContainsAny(text[:1], "{[") && json.Valid([]byte(text)):
		return known.document(at, text)
	case strings.ContainsAny(text, "?&#"):
		return queryPart.ReplaceAllStringFunc(text, func(part string) string { return known.text(inside, part) })
	case isPair && !strings.Contains(key, "/"):
		return known.text(place{depth: at.depth}, key) + "=" + known.text(at.under(key), value)
	case strings.Contains(text, "/"):
		segments := strings.Split(text, "/")
		for i, segment := range segments {
			segments[i] = known.text(inside, segment)
			inside = at.under(segment + "/") // as in /users/42
		}
		return strings.Join(segments, "/")
	}
	if decoded, err := url.QueryUnescape(text); err == nil && decoded != text {
		if clean := known.text(at, decoded); clean != decoded {
			text = strings.ReplaceAll(url.QueryEscape(clean), "+", "%20")
		}
	}
	if clean := known.words(text); clean != text && !idKey.MatchString(at.key) {
		return clean
	}
	return text
}

// words finds a unique name in prose, or in a compound such as order-NAME.
func (known scrubber) words(text string) string {
	return word.ReplaceAllStringFunc(text, func(word string) string {
		if known.isName(place{}, word) {
			return ""
		}
		parts := wordPart.FindAllStringIndex(word, mostWordParts)
		if len(parts) == 1 || strings.Contains(word, "@") { // jim.bob@ is not bob@
			return word
		}
		for i, first := range parts {
			for _, last := range parts[i:] {
				if known.isName(place{}, word[first[0]:last[1]]) {
					return word[:first[0]] + known.words(word[last[1]:])
				}
			}
		}
		return word
	})
}

func (known scrubber) document(at place, text string) string {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var tree any
	_ = decoder.Decode(&tree) // it is valid
	tree, changed := known.node(at, tree)
	if !changed {
		return text
	}
	var clean strings.Builder
	encoder := json.NewEncoder(&clean)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(tree) // it was decoded a moment ago
	return strings.TrimSuffix(clean.String(), "\n")
}

// node changes objects and lists in place. A value that was a name becomes null,
// and in an object that has no fixed shape it goes with its key. A list of a fixed shape has no place for a null.
func (known scrubber) node(at place, node any) (clean any, changed bool) {
	switch v := node.(type) {
	case json.Number:
		if known.isName(at, string(v)) {
			return nil, true
		}
	case string:
		if text := known.text(at, v); text == "" && v != "" {
			return nil, true
		} else if text != v {
			return text, true
		}
	case []any:
		for i := range v {
			inner, differs := known.node(at, v[i])
			v[i], changed = inner, changed || differs
		}
		if changed && !at.free {
			return slices.DeleteFunc(v, func(item any) bool { return item == nil }), true
		}
	case map[string]any:
		for key := range v {
			inner, differs := known.node(at.under(key), v[key])
			v[key], changed = inner, changed || differs
			if differs && inner == nil && at.free || known.text(place{depth: at.depth}, key) != key {
				delete(v, key)
				changed = true
			}
		}
	}
	return node, changed
}
