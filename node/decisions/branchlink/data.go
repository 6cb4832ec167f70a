package branchlink

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// Data returns the ~, $ and custom keys of a session's data, for a tap or an open of a link. The link is
// under its template and the tap's rule, or nil if it is gone. The tap may have only what is known of it.
func Data(link *links.Link, linkURL string, tap *clicks.Tap) Keys {
	link = cmp.Or(link, &links.Link{})
	r := requestOf(link.Settings)
	if link.Slug == links.BranchLongSlug {
		linkURL = r.LongURL(linkURL)
	}
	data := r.Data
	for key, value := range trusted(object(tap.ForwardedQuery)) {
		if _, taken := data[key]; !taken && IsAppsOwn(key) && textOf(value) != "" {
			data[key] = value
		}
	}
	addPath(data, link, tap)
	for key, value := range map[string]string{
		"~id": link.ID, "~referring_link": linkURL, "~stage": r.Stage,
		"~campaign": cmp.Or(tap.LinkParams.Campaign, r.Campaign, string(tap.UTMCampaign), string(link.UTMCampaign)),
		"~channel":  cmp.Or(string(tap.UTMSource), r.Channel),
		"~feature":  cmp.Or(string(tap.UTMMedium), r.Feature),
	} {
		if value != "" {
			data[key] = value
		}
	}
	if len(r.Tags) > 0 {
		data["~tags"] = r.Tags
	}
	if r.Duration > 0 {
		data["~duration"] = r.Duration
	}
	if r.SingleUse {
		data["$one_time_use"] = true
	}
	return data
}

// addPath makes $deeplink_path the screen that this phone should open, unless the link was made with one.
func addPath(data Keys, link *links.Link, tap *clicks.Tap) {
	own, ownKey := link.IOSDeepLinkPath, iosPathKey
	if tap.DeviceType == clicks.Android {
		own, ownKey = link.AndroidDeepLinkPath, androidPathKey
	}
	if asked := tap.LinkParams.DeepLink; asked != "" && asked != string(own) {
		data[pathKey], data[iosPathKey], data[androidPathKey] = asked, asked, asked
	} else if data[pathKey] == nil && data[ownKey] != nil {
		data[pathKey] = data[ownKey]
	}
}

// requestOf is the reverse of Request.Settings.
func requestOf(s links.Settings) Request {
	link, metadata := flatten(s), object(s.Metadata)
	properties, _ := metadata[propertiesKey].(Keys)
	r := Request{
		Channel: string(s.UTMSource), Feature: string(s.UTMMedium), Campaign: string(s.Campaign), Tags: s.Tags,
		Stage: textOf(properties["stage"]), Duration: seconds(textOf(properties["duration"])),
		SingleUse: properties["single_use"] == true, Data: trusted(metadata),
	}
	if sent := textsOf(properties["tags"]); len(sent) > 0 && slices.Equal(tidyTags(sent), s.Tags) {
		r.Tags = sent
	}
	for _, f := range textFields {
		value := *f.in(&link)
		gaveIt := func(key string) bool { return f.read(textOf(r.Data[key])) == value }
		if value != "" && !slices.ContainsFunc(f.keys, gaveIt) {
			r.Data[f.keys[0]] = string(value)
		}
	}
	givePaths(r.Data, s.IOSDeepLinkPath, s.AndroidDeepLinkPath)
	return r
}

func givePaths(data Keys, ios, android storage.Text) {
	if sentIOS, sentAndroid := pathsIn(data); ios == sentIOS && android == sentAndroid || ios == "" && android == "" {
		return
	}
	paths := Keys{iosPathKey: string(ios), androidPathKey: string(android), pathKey: ""}
	if ios == android {
		paths[pathKey] = string(ios)
	}
	for key, path := range paths {
		if delete(data, key); path != "" {
			data[key] = path
		}
	}
}

// iOS stamps each BranchUniversalObject as it is made, which makes it no other content.
const stampKey = "$creation_timestamp"

// Fingerprint is the same for two links that give an app the same keys.
func Fingerprint(s links.Settings) [sha256.Size]byte {
	r := requestOf(s)
	delete(r.Data, stampKey)
	r.Tags = append([]string{}, r.Tags...) // none may be nil or empty
	return sha256.Sum256(encode(r))
}
