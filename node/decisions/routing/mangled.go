package routing

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tapline/node/decisions/spelling"
)

const (
	// Each tool that passes a link on can encode it once more.
	mostEncodings = 3
	// In bytes. Anyone can send a URL, and mending one costs far more than reading it.
	maxMended = 4096
)

const (
	// networkKey is a parameter that an ad network or a mail tool adds.
	networkKey = `(?:gad|mc)_\w+|[a-z]{1,4}clid|[gw]braid`
	// knownKey is one of those, or one that Tapline reads.
	knownKey = `(?:(?:utm|` + spelling.AllPrefixes + `)_\w+|` + networkKey + `|user)`
)

var (
	isKnownKey = regexp.MustCompile(`(?i)^` + knownKey + `$`).MatchString
	// What is left of an & that was escaped for HTML, once or more.
	entityRest = regexp.MustCompile(`(?i)^(?:(?:amp|(?:#|%23)(?:0*38|x0*26))(?:;|%3B))+`)
	// An & that was escaped for JSON. With its backslash encoded or lost, it could be a value's own text.
	jsonAmpersand = regexp.MustCompile(`(?i)\\+u0026|(?:%5C)+u0026([\w;.-]+=)|u0026(` + knownKey + `=)`)
	// What strays round a key: spaces, visible or not, and another question mark.
	paddedKey = regexp.MustCompile(
		`(?i)^(?:amp|` + keyPadding + `|\?|%3F)*(` + knownKey + `)(?:` + keyPadding + `)*$`)
	secondMark = regexp.MustCompile(`/?\?+(?:%20|[+ ])*([\w.-]+)(?:%20|[+ ])*=`)
	addressKey = regexp.MustCompile(
		`(?i)ur[il]|link|redirect|fallback|return|next|continue|path|route|target|dest|href|^(?:[aio]|ip)fl$|^si$`)
	// Where a query begins that has no question mark of its own.
	queryAfterSlug = regexp.MustCompile(`(?i)(?:%(?:25)*3F)|(?:&|%26)(?:[^=/]*(?:=|%3D))`)
	queryInPath    = regexp.MustCompile(
		`(?i)(?:%(?:25)*3F|&|%26|%23|[#;,]|%20|amp)*(?:utm|` + spelling.AllPrefixes + `)_[a-z_]+(?:=|%(?:25)*3D)`)
	leadingMarks = regexp.MustCompile(`(?i)^(?:%(?:25)*3F|&|%26|%23|[#;,]|%20|amp(?:;|%3B))*`)
)

const keyPadding = `[+\s]|%20|%09|%0[AD]|%C2%A0|%E2%80%8B`

// ReadQuery is ParseQuery for a visitor's query, which mail tools and people may have mangled.
// A sound pair keeps its spelling. An owner's destination is never read this way.
func ReadQuery(text string) Query {
	text = strings.TrimLeft(text, "? ")
	if len(text) > maxMended {
		return ParseQuery(strings.ReplaceAll(text, "#", "%23"))
	}
	return Query(nil).addMended(text, mostEncodings)
}

func (q Query) addMended(text string, encodings int) Query {
	if strings.Contains(text, "u00") {
		text = strings.NewReplacer(`\u003d`, "=", `\u003D`, "=").Replace(text)
		text = jsonAmpersand.ReplaceAllString(text, "&$1$2")
	}
	for raw := range strings.SplitSeq(text, "&") {
		if key, _, _ := strings.Cut(raw, "="); strings.ContainsAny(key, ";%") {
			raw = raw[len(entityRest.FindString(raw)):]
		}
		if inner := encodedPairs(raw, encodings); inner != nil {
			q = append(q, inner...)
			continue
		}
		for raw != "" {
			var first string
			first, raw = cutAtSecondMark(raw)
			q = q.addPair(first)
		}
	}
	return q
}

// encodedPairs reads a piece that is a query encoded whole. A bare token that only ends in %3D is none.
func encodedPairs(raw string, encodings int) Query {
	key, value, _ := strings.Cut(raw, "=")
	if encodings == 0 || value != "" || !strings.Contains(key, "%") {
		return nil
	}
	plain, _ := url.PathUnescape(escapeStrayPercents(key)) // no bad escape is left
	inner := Query(nil).addMended(strings.TrimLeft(plain, "? "), encodings-1)
	if slices.ContainsFunc(inner, func(p pair) bool { return p.value != "" && isKnownKey(p.key) }) {
		return inner
	}
	return nil
}

// cutAtSecondMark ends a pair where a ? stands for an &. A value that is an address may have one ? of its own.
func cutAtSecondMark(raw string) (first, rest string) {
	if !strings.Contains(raw, "?") {
		return raw, ""
	}
	for from := 0; ; {
		at := secondMark.FindStringSubmatchIndex(raw[from:])
		if at == nil {
			return raw, ""
		}
		before, next := raw[:from+at[0]], raw[from+at[2]:from+at[3]]
		if isKnownKey(next) && from > 0 || from == 0 && endsBefore(before, next) {
			return before, raw[from+at[2]:]
		}
		from += at[1]
	}
}

// endsBefore reports whether the first ? of a pair, with this key after it, begins another pair.
func endsBefore(raw, next string) bool {
	key, value, _ := strings.Cut(raw, "=")
	switch plain := Unescape(value); {
	case strings.HasPrefix(strings.ToLower(key), "utm_"):
		return !strings.Contains(value, "://") && !strings.HasPrefix(value, "/")
	case !isKnownKey(next) || strings.Contains(value, "/"):
		return false
	case strings.ContainsAny(plain, "/?"): // an address that was encoded would have its own ? encoded too
		return true
	}
	return !addressKey.MatchString(key)
}

func (q Query) addPair(raw string) Query {
	if raw == "" {
		return q
	}
	key, value, _ := strings.Cut(raw, "=")
	if strings.HasPrefix(key, "amp") || strings.ContainsFunc(key, func(r rune) bool { return !inPlainKey(r) }) {
		if found := paddedKey.FindStringSubmatch(key); found != nil {
			tidy := tidyCase(found[1])
			key, raw = tidy, tidy+raw[len(key):]
		}
	}
	// The query is put into URLs again, where a # would end it.
	return append(q, pair{spelling.DecTog(Unescape(key)), Unescape(value), strings.ReplaceAll(escape(raw), "#", "%23")})
}

func inPlainKey(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '_' }

// tidyCase lowers a key of a campaign's or of Tapline's. Others may mean their capitals.
func tidyCase(key string) string {
	lower := strings.ToLower(key)
	if strings.HasPrefix(lower, "utm_") || strings.HasPrefix(lower, "dec_") || spelling.DecTog(lower) != lower {
		return lower
	}
	return key
}

// cutStrayQuery takes "slug/more", still escaped, and parts it from a query that was joined to it
// without a plain ?. Past the slug, only a key of a campaign's or of Tapline's shows one.
func cutStrayQuery(text string) (path string, query Query) {
	if len(text) > maxMended || !strings.ContainsAny(text, "&%=") {
		return text, nil
	}
	start := len(text)
	if at := queryInPath.FindStringIndex(text); at != nil {
		start = at[0]
	}
	if at := queryAfterSlug.FindStringIndex(text); at != nil && at[0] < start &&
		!strings.Contains(strings.TrimRight(text[:at[0]], "/"), "/") {
		start = at[0]
	}
	stray := text[start:]
	return text[:start], ReadQuery(stray[len(leadingMarks.FindString(stray)):])
}
