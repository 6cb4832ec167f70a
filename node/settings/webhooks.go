package settings

import (
	"errors"
	"time"
)

// Webhooks is how data leaves.
type Webhooks struct {
	WebhookAllowPrivate bool          `env:"WEBHOOK_ALLOW_PRIVATE" help:"Let webhooks reach private, loopback and link-local addresses."`
	WebhookTimeout      time.Duration `env:"WEBHOOK_TIMEOUT" default:"10s" help:"How long a receiver has to answer."`
	ExportStreamMaxRows int64         `env:"EXPORT_STREAM_MAX_ROWS" default:"50000" help:"A CSV export with more rows becomes a job."`
	ExportMaxRows       int64         `env:"EXPORT_MAX_ROWS" default:"10000000" help:"The most rows in one CSV export."`
}

func (w *Webhooks) complete(*Settings) error {
	return errors.Join(
		demand(w.WebhookTimeout > 0 && w.WebhookTimeout <= time.Minute,
			"WEBHOOK_TIMEOUT must be above 0 and at most 1m"),
		demand(w.ExportStreamMaxRows >= 0, "EXPORT_STREAM_MAX_ROWS cannot be negative"),
		demand(w.ExportMaxRows >= w.ExportStreamMaxRows, "EXPORT_MAX_ROWS cannot be below EXPORT_STREAM_MAX_ROWS"),
	)
}
