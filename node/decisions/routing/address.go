package routing

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Form is the way that a URL names a link.
type Form string

// A form is also the route that its taps are logged and measured under.
const (
	NoLink    Form = ""
	HostRoot  Form = "/" // an account's host, with no slug
	HostForm  Form = "/:slug"
	PathForm  Form = "/r/:username/:slug"
	QueryForm Form = "/?user=:username/:slug"
)

// Address is the link that a URL names.
type Address struct {
	Form     Form
	Username string // in lower case
	Slug     string // as typed, less stray characters; "" if no link could have it
	Image    string // png or svg, if the URL asks for the link's QR code
}

// ParseAddress takes the account that the host names, or "", and the decoded
// path.
func ParseAddress(hostAccount, path string, query Query) Address {
	path = strings.TrimPrefix(path, "/")
	first, rest, _ := strings.Cut(path, "/")
	switch user := query.Get("user"); {
	case path == "" && strings.Contains(user, "/"):
		return qualified(QueryForm, user)
	case strings.EqualFold(first, "r") && strings.Contains(rest, "/"):
		return qualified(PathForm, rest)
	case hostAccount == "":
		return Address{}
	case path == "":
		return Address{Form: HostRoot, Username: hostAccount}
	}
	return address(HostForm, hostAccount, path)
}

// ParseCustomAddress is ParseAddress on a custom domain, which has no query form
// and knows no other account's links.
func ParseCustomAddress(owner, path string) Address {
	at := ParseAddress(owner, path, ParseQuery(""))
	if at.Form != NoLink && at.Username != owner {
		return Address{Form: HostForm, Username: owner} // no link has the empty slug
	}
	return at
}

func qualified(form Form, text string) Address {
	username, rest, _ := strings.Cut(text, "/")
	return address(form, strings.ToLower(username), rest)
}

func address(form Form, username, text string) Address {
	a := Address{Form: form, Username: username}
	segment, more, _ := strings.Cut(text, "/")
	if more == "qr.png" || more == "qr.svg" {
		a.Image = strings.TrimPrefix(more, "qr.")
	} else if !isStray(more) {
		return Address{}
	}
	if tail := strings.TrimLeftFunc(segment, inSlug); isStray(tail) {
		a.Slug = segment[:len(segment)-len(tail)]
	}
	return a
}

func inSlug(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-'
}

// isStray reports whether text could be the rest of a sentence that a link was
// pasted into: punctuation, spaces, emoji, or a script that puts no space after a word.
func isStray(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r == utf8.RuneError || unicode.IsDigit(r) || unicode.IsLetter(r) &&
			!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lm)
	})
}

// TypedSlug is a slug less the stray characters at its end, or "" if no link could have it.
func TypedSlug(text string) string { return address(NoLink, "", text).Slug }
