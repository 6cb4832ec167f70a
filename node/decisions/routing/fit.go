package routing

import (
	"slices"
	"strings"

	"tapline/storage/clicks"
	"tapline/storage/links"
)

// In bytes. A campaign's values are tens of bytes, and a hundred or two at most.
const (
	// MaxVisitorText is for the UTM values and labels that a click's URL brings, together.
	MaxVisitorText = 2048
	maxOneText     = 1024
)

// Fit cuts the longest of a click's UTM values and labels until they fit in so
// many bytes. What the link itself gave is left whole.
func Fit(click *clicks.Tap, link *links.Link, room int) {
	p := &click.LinkParams
	sent := make([]*string, 0, 10)
	add := func(value *string, own string) {
		if *value != own {
			sent = append(sent, value)
		}
	}
	own := utmFields(&link.UTM)
	for i, value := range utmFields(&click.UTM) {
		add((*string)(value), string(*own[i]))
	}
	add(&p.Label, string(link.Label))
	add(&p.Campaign, string(link.Campaign))
	add(&p.Adgroup, string(link.Adgroup))
	add(&p.Creative, string(link.Creative))
	add(&p.Tracker, "")
	slices.SortStableFunc(sent, func(a, b *string) int { return len(*a) - len(*b) })
	for i, value := range sent {
		if most := min(room/(len(sent)-i), maxOneText); len(*value) > most {
			*value = strings.ToValidUTF8((*value)[:most], "")
		}
		room -= len(*value)
	}
}

// QueryBytes is what a click stores of values that its URL can set.
func QueryBytes(click *clicks.Tap) (bytes int) {
	for _, value := range utmFields(&click.UTM) {
		bytes += len(*value)
	}
	p := &click.LinkParams
	for _, value := range [...]string{p.DeepLink, p.Label, p.Campaign, p.Adgroup, p.Creative, p.Tracker, p.Referrer} {
		bytes += len(value)
	}
	return bytes + len(click.ForwardedQuery) + len(click.AdClicks)
}

// Shorten is Fit that also drops each longer value that would be wrong if it were cut.
func Shorten(click *clicks.Tap, link *links.Link, room int) {
	if link.Slug == links.BranchLongSlug { // its values came in the URL too
		link = &links.Link{}
	}
	Fit(click, link, room)
	p := &click.LinkParams
	for _, value := range [...]*string{&p.DeepLink, &p.Referrer, (*string)(&click.ForwardedQuery), (*string)(&click.AdClicks)} {
		if len(*value) > room {
			*value = ""
		}
	}
}
