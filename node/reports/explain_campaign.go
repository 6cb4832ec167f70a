package reports

import (
	"cmp"

	"tapline/node/frame/ui"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

func campaignInWords(install installs.Install, c installs.AdCampaign) (headline, summary, advice string) {
	headline = "From " + cmp.Or(networkName(string(c.Network)), "a campaign")
	summary = "It came through no link of yours, and its store referrer says where it came from."
	switch {
	case c.Network == clicks.AppleSearchAds && install.ASAAttribution != nil:
		summary = "It came through no link of yours, and Apple credits it to an ad."
	case c.Network == clicks.Meta && c.Campaign == "":
		advice = "Meta encrypts the ad's names. Save its decryption key in the app's settings to read them."
	}
	return headline, summary, advice
}

// networkName leaves a source as it is, since it is the owner's text.
func networkName(network string) string {
	switch network {
	case string(clicks.Google), string(clicks.Meta), string(clicks.TikTok), string(clicks.AppleSearchAds):
		return ui.Label(network)
	}
	return network
}
