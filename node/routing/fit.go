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
