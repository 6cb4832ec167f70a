package settings

import (
	"errors"
	"time"
)

// Webhooks is how data leaves.
type Webhooks struct {
	WebhookAllowPrivate bool          `env:"WEBHOOK_ALLOW_PRIVATE" help:"Let webhooks reach private, loopback and link-local addresses."`
	WebhookTimeout      time.Duration `env:"WEBHOOK_TIMEOUT" default:"10s" help:"How long a receiver has to answer."`
	MetaURL             string        `name:"meta-url" env:"META_URL" help:"Meta's Graph API, with its version. Default: https://graph.facebook.com/v24.0, unless OFFLINE."`
	TikTokURL           string        `name:"tiktok-url" env:"TIKTOK_URL" help:"TikTok's Business API. Default: https://business-api.tiktok.com/open_api/v1.3, unless OFFLINE."`
	PostHogURL          string        `name:"posthog-url" env:"POSTHOG_URL" help:"PostHog's cloud, in place of both regions. Default: https://us.i.posthog.com and https://eu.i.posthog.com, unless OFFLINE."`
	AmplitudeURL        string        `name:"amplitude-url" env:"AMPLITUDE_URL" help:"Amplitude, in place of both regions. Default: https://api2.amplitude.com and https://api.eu.amplitude.com, unless OFFLINE."`
	SlackURL            string        `name:"slack-url" env:"SLACK_URL" help:"Where the paths of Slack's webhook URLs are posted. Default: https://hooks.slack.com, unless OFFLINE."`
	ExportStreamMaxRows int64         `env:"EXPORT_STREAM_MAX_ROWS" default:"50000" help:"A CSV export with more rows becomes a job."`
	ExportMaxRows       int64         `env:"EXPORT_MAX_ROWS" default:"10000000" help:"The most rows in one CSV export."`

	// After complete, an empty URL means that the service is not called.
	PostHogEUURL, AmplitudeEUURL string `kong:"-"`
}

func (w *Webhooks) complete(s *Settings) error {
	w.PostHogEUURL = s.orUnlessOffline(w.PostHogURL, "https://eu.i.posthog.com")
	w.AmplitudeEUURL = s.orUnlessOffline(w.AmplitudeURL, "https://api.eu.amplitude.com")
	return errors.Join(
		s.outsideURL("META_URL", &w.MetaURL, "https://graph.facebook.com/v24.0"),
		s.outsideURL("TIKTOK_URL", &w.TikTokURL, "https://business-api.tiktok.com/open_api/v1.3"),
		s.outsideURL("POSTHOG_URL", &w.PostHogURL, "https://us.i.posthog.com"),
		s.outsideURL("AMPLITUDE_URL", &w.AmplitudeURL, "https://api2.amplitude.com"),
		s.outsideURL("SLACK_URL", &w.SlackURL, "https://hooks.slack.com"),
		demand(w.WebhookTimeout > 0 && w.WebhookTimeout <= time.Minute,
			"WEBHOOK_TIMEOUT must be above 0 and at most 1m"),
		demand(w.ExportStreamMaxRows >= 0, "EXPORT_STREAM_MAX_ROWS cannot be negative"),
		demand(w.ExportMaxRows >= w.ExportStreamMaxRows, "EXPORT_MAX_ROWS cannot be below EXPORT_STREAM_MAX_ROWS"),
	)
}
