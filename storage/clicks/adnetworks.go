package clicks

import (
	"maps"
	"slices"
	"strings"

	"tapline/storage"
)

// The ad networks that go by several names. Any other is named by its utm_source.
const (
	Google         storage.Text = "google"
	Meta           storage.Text = "meta"
	TikTok         storage.Text = "tiktok"
	AppleSearchAds storage.Text = "apple_search_ads"
)

var networkOfSource = bySource(map[storage.Text]string{
	Google: "adwords googleads google_ads google-ads google+ads google.com googleadwords_int",
	Meta: `facebook fb instagram ig facebook_ads facebook-ads facebook+ads meta_ads meta-ads meta+ads
		facebook.com instagram.com apps.facebook.com apps.instagram.com`,
	TikTok:         "tiktokads tiktok_ads tiktok-ads tiktok+ads tiktok.com tiktokglobal_int",
	AppleSearchAds: "asa apple_ads apple-search-ads apple+search+ads",
})

// bySource reads lists of sources, in which + is a space.
func bySource(sources map[storage.Text]string) map[string]storage.Text {
	networks := map[string]storage.Text{}
	for network, list := range sources {
		for source := range strings.FieldsSeq(list) {
			networks[strings.ReplaceAll(source, "+", " ")] = network
		}
	}
	return networks
}

// NetworkOfSource returns the network that a utm_source stands for.
func NetworkOfSource(source storage.Text) storage.Text {
	lower := strings.ToLower(string(source))
	if network, known := networkOfSource[lower]; known {
		return network
	}
	return storage.Text(lower)
}

// NetworkOfSourceSQL is NetworkOfSource, for a source that is in lower case already.
func NetworkOfSourceSQL(source string) string {
	sql := `iif(` + source + ` IN ('` + strings.Join(slices.Sorted(maps.Keys(networkOfSource)), "', '") + `'), CASE ` + source
	for _, name := range slices.Sorted(maps.Keys(networkOfSource)) {
		sql += ` WHEN '` + name + `' THEN '` + string(networkOfSource[name]) + `'`
	}
	return sql + ` END, ` + source + `)`
}

// NetworkOfClickID returns the network whose own click id is among a query's
// values, or "". It goes before the network of the source.
func NetworkOfClickID(get func(key string) string, source storage.Text) storage.Text {
	switch {
	case get("gclid") != "" || get("gbraid") != "" || get("wbraid") != "":
		return Google
	case get("ttclid") != "":
		return TikTok
	case source == "" && get("fbclid") != "": // Meta adds it to whatever people share, such as a newsletter's link
		return Meta
	}
	return ""
}
