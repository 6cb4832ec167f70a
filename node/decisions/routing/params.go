package routing

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

const (
	maxLabel          = 255 // characters
	maxCustomerID     = 200 // characters
	maxForwardedPairs = 50
	maxForwardedBytes = 4096
	// As JSON, where an escape can take twice what it took in the URL.
	maxStoredQueryBytes = maxForwardedBytes + 512
)

var utmKeys = [...]string{"utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content"}

func utmFields(u *links.UTM) [len(utmKeys)]*storage.Text {
	return [...]*storage.Text{&u.UTMSource, &u.UTMMedium, &u.UTMCampaign, &u.UTMTerm, &u.UTMContent}
}

// LinkParams reads the `dec_*` or `adto_*` values of a tap or an SDK click, which get returns
// by their full names. An invalid one is dropped alone, and the link fills gaps.
// The app may be nil.
func LinkParams(get func(key string) string, link *links.Link, app *links.App) clicks.LinkParams {
	label := func(key string, own storage.Text) string {
		return cmp.Or(storage.Cut(line(get(key)), maxLabel), string(own))
	}
	params := clicks.LinkParams{
		DeepLink: deepLink(get("dec_deeplink"), app),
		Label:    label("dec_label", link.Label), Campaign: label("dec_campaign", link.Campaign),
		Adgroup: label("dec_adgroup", link.Adgroup), Creative: label("dec_creative", link.Creative),
		Tracker: label("dec_tracker", ""),
	}
	// A cut id would name another customer.
	if customer := line(get("dec_referrer")); link.ReferrerCustomerID == "" && utf8.RuneCountInString(customer) <= maxCustomerID {
		params.Referrer = customer
	}
	return params
}

func line(text string) string {
	if text = strings.TrimSpace(text); strings.ContainsFunc(text, unicode.IsControl) {
		return ""
	}
	return text
}

func deepLink(text string, app *links.App) string {
	if text == "" {
		return ""
	}
	if scheme, route, ok := strings.Cut(strings.TrimSpace(text), ":"); ok && app != nil && scheme != "" &&
		(strings.EqualFold(scheme, string(app.IOSScheme)) || strings.EqualFold(scheme, string(app.AndroidScheme))) {
		text = route
	}
	if route, ok := CleanRoute(text); ok {
		return route
	}
	return ""
}

// forwarded is the visitor's own parameters, if the link passes them on.
func (l *Link) forwarded(t *Tap) (own Query) {
	if !l.forwardsQuery {
		return nil
	}
	room := maxForwardedBytes
	for _, p := range t.Query {
		if p.key != "" && !l.isOurs(p) && len(p.raw) <= room && len(own) < maxForwardedPairs {
			own, room = append(own, p), room-len(p.raw)
		}
	}
	return own
}

func (l *Link) isOurs(p pair) bool {
	return strings.HasPrefix(p.key, "dec_") || strings.HasPrefix(p.key, "dtg_") ||
		p.key == "_ch" || p.key == "_ipad" || p.key == "_ref" ||
		p.key == "user" && strings.HasPrefix(strings.ToLower(p.value), l.Account.Username+"/")
}

// object keeps the first value of each key, and is "" for an empty query.
func (q Query) object() storage.JSON {
	if len(q) == 0 {
		return ""
	}
	values, room := make(map[string]string, len(q)), maxStoredQueryBytes
	for _, p := range q {
		if _, repeated := values[p.key]; repeated {
			continue
		}
		value := q.Get(p.key)
		if encoded, _ := json.Marshal([]string{p.key, value}); len(encoded) <= room { // strings always encode
			values[p.key], room = value, room-len(encoded)
		}
	}
	text, _ := json.Marshal(values) // strings always encode
	return storage.JSON(text)
}
