package branchlink

import (
	"cmp"
	"slices"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/storage"
	"tapline/storage/links"
)

// Of a link's settings, in characters.
const (
	maxPreview, maxLabel = 150, 255
	maxTag, maxTags      = 100, 50
	maxURL               = 2048
)

const (
	pathKey, iosPathKey, androidPathKey = "$deeplink_path", "$ios_deeplink_path", "$android_deeplink_path"
	imageKey                            = "$og_image_url"
	// propertiesKey holds, in a link's metadata, what a request says beside its data and no setting can hold.
	propertiesKey = "$branch"
)

// flat is a link's settings, with its rules by platform as the URLs that Branch has for them.
type flat struct {
	links.Settings
	ios, ipad, android storage.Text
}

// field is a setting, and the keys that can fill it. The first is its own.
type field struct {
	keys  []string
	in    func(*flat) *storage.Text
	read  func(string) storage.Text
	leads bool // visitors are sent there
}

var textFields = []field{
	{[]string{"$fallback_url", "$canonical_url"}, func(f *flat) *storage.Text { return &f.Target }, webURL, true},
	{[]string{"$desktop_url"}, func(f *flat) *storage.Text { return &f.FallbackURL }, webURL, true},
	{[]string{"$ios_url"}, func(f *flat) *storage.Text { return &f.ios }, webURL, true},
	{[]string{"$ipad_url"}, func(f *flat) *storage.Text { return &f.ipad }, webURL, true},
	{[]string{"$android_url"}, func(f *flat) *storage.Text { return &f.android }, webURL, true},
	{[]string{"$og_title"}, func(f *flat) *storage.Text { return &f.OGTitle }, lineOf(maxPreview), false},
	{[]string{"$og_description"}, func(f *flat) *storage.Text { return &f.OGDescription }, lineOf(maxPreview), false},
	{[]string{imageKey}, func(f *flat) *storage.Text { return &f.OGImageURL }, webURL, false},
	{[]string{"$marketing_title"}, func(f *flat) *storage.Text { return &f.Label }, lineOf(maxLabel), false},
}

func lineOf(limit int) func(string) storage.Text {
	return func(text string) storage.Text { return line(text, limit) }
}

func webURL(text string) storage.Text {
	if text = routing.CompleteURL(strings.TrimSpace(text)); len(text) > maxURL || routing.CheckWebURL(text) != nil {
		return ""
	}
	return storage.Text(text)
}

// Settings returns the link that a request describes. A value that no setting can take, such as a
// destination that the link may not lead to, costs only that setting.
func (r *Request) Settings(mayLeadTo func(url string) bool) links.Settings {
	var link flat
	data := trusted(r.Data)
	for _, f := range textFields {
		for _, key := range f.keys {
			if value := f.read(textOf(data[key])); value != "" && (!f.leads || mayLeadTo(string(value))) {
				*f.in(&link) = value
				break
			}
		}
		if value := *f.in(&link); value != "" && data[f.keys[0]] == string(value) {
			delete(data, f.keys[0])
		}
	}
	link.takePaths(data)
	AddPlatformURLs(&link.Settings, link.ios, link.ipad, link.android)
	link.Campaign = line(r.Campaign, maxLabel)
	link.UTMSource, link.UTMMedium = line(r.Channel, maxLabel), line(r.Feature, maxLabel)
	link.Tags = tidyTags(r.Tags)
	if properties := r.properties(); len(properties) > 0 {
		data[propertiesKey] = properties
	}
	if len(data) > 0 {
		link.Metadata = storage.JSON(encode(data))
	}
	return link.Settings
}

func (r *Request) properties() Keys {
	properties := Keys{}
	if r.Stage != "" {
		properties["stage"] = r.Stage
	}
	if !slices.Equal(r.Tags, tidyTags(r.Tags)) {
		properties["tags"] = r.Tags
	}
	if r.Duration > 0 {
		properties["duration"] = r.Duration
	}
	if r.SingleUse {
		properties["single_use"] = true
	}
	return properties
}

// takePaths leaves the keys in the data unless the two paths alone say what they were.
func (f *flat) takePaths(data Keys) {
	f.IOSDeepLinkPath, f.AndroidDeepLinkPath = pathsIn(data)
	if both := string(f.IOSDeepLinkPath); both != "" && data[pathKey] == both &&
		data[iosPathKey] == nil && data[androidPathKey] == nil {
		delete(data, pathKey)
	}
}

func pathsIn(data Keys) (ios, android storage.Text) {
	path := func(key string) storage.Text {
		if route, ok := routing.CleanRoute(routing.RouteOf(textOf(data[key]))); ok {
			return storage.Text(route)
		}
		return ""
	}
	return cmp.Or(path(iosPathKey), path(pathKey)), cmp.Or(path(androidPathKey), path(pathKey))
}

// tidyTags returns tags as a link can have them.
func tidyTags(sent []string) (tags []string) {
	seen := map[string]bool{"": true}
	for _, text := range sent {
		tag := string(line(strings.ReplaceAll(text, ",", " "), maxTag))
		if folded := storage.Fold(tag); !seen[folded] && len(tags) < maxTags {
			seen[folded] = true
			tags = append(tags, tag)
		}
	}
	return tags
}

// AddPlatformURLs turns where single platforms go without the app into a Phone URL, or into rules.
func AddPlatformURLs(s *links.Settings, ios, ipad, android storage.Text) {
	rule := func(name string, url, otherwise storage.Text) {
		if url != "" && url != otherwise {
			s.RoutingRules = append(s.RoutingRules, links.Rule{
				Name: name, Platforms: []string{strings.ToLower(name)}, RedirectURL: url,
			})
		}
	}
	if ios == android {
		s.RedirectURL = cmp.Or(ios, s.RedirectURL)
	}
	rule("iPad", ipad, cmp.Or(ios, s.RedirectURL))
	rule("iOS", ios, s.RedirectURL)
	rule("Android", android, s.RedirectURL)
}

// flatten is the reverse of AddPlatformURLs.
func flatten(s links.Settings) flat {
	url := func(name storage.Text) storage.Text { return s.RuleNamed(name).RedirectURL }
	return flat{s, cmp.Or(url("iOS"), s.RedirectURL), url("iPad"), cmp.Or(url("Android"), s.RedirectURL)}
}
