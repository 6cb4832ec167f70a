package attribution

import (
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
)

// InstallSources are the values of InstallSource, under AdTo's names.
var InstallSources = []string{
	"adto_link", "google_ads", "adjust", "instagram", "facebook", "gemini", "google_search", "play_store", "other",
}

// InstallSource says what a store's referrer names, or "" if there is none.
func InstallSource(text storage.Text) storage.Text {
	lower := strings.ToLower(string(text))
	switch {
	case text == "":
		return ""
	case readTags("", string(text)).ClickID != "":
		return "adto_link"
	case strings.Contains(lower, "adjust_reftag"):
		return "adjust"
	}
	if read := readReferrer(text); read.isAd() {
		return read.source()
	} else if strings.Contains(lower, "google-play") {
		return "play_store"
	}
	return "other"
}

func (r referrer) source() storage.Text {
	switch source := strings.ToLower(string(r.UTMSource)); {
	case strings.Contains(source, "gemini"):
		return "gemini"
	case strings.Contains(source, "instagram"):
		return "instagram"
	case r.Network == clicks.Meta:
		return "facebook"
	case r.Network != clicks.Google:
		return "other"
	case strings.EqualFold(string(r.UTMMedium), "organic"):
		return "google_search"
	}
	return "google_ads"
}
