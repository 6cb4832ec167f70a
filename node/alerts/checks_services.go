package alerts

import (
	"fmt"
	"time"

	"tapline/node/links"
	"tapline/storage"
	"tapline/storage/alerts"
	"tapline/storage/webhooks"
)

const (
	// A file must be bad in two hourly checks, so that a deploy or a stale cache raises nothing.
	fileGrace = 45 * time.Minute
	// As long as the sender of webhooks waits before it writes.
	webhookGrace = 15 * time.Minute
)

// checkFiles passes over a file that has never worked, which is the set-up checklist's matter.
func (r *round) checkFiles(q storage.Querier, fetched []links.CheckedFile) (err error) {
	if r.filesBefore, err = alerts.FilesOf(q, r.account.ID); err != nil {
		return err
	}
	r.files = alerts.WatchedFiles{}
	for _, file := range fetched {
		badSince, worked := r.filesBefore[file.URL]
		switch {
		case file.Problem == "":
			badSince = 0
		case !worked:
			continue
		case badSince == 0:
			badSince = r.now
		}
		r.files[file.URL] = badSince
		r.findings = append(r.findings, finding{
			Alert: alerts.Alert{
				Kind: alerts.Files, Subject: file.URL, Title: text("%s at %s has stopped working", file.Platform, file.Host),
				Detail: text("%s Phones that fetch %s now will open links in the browser, and not in the app.", file.Problem, file.URL),
			},
			bad: badSince != 0 && r.now.Sub(badSince) >= fileGrace, well: badSince == 0,
		})
	}
	return nil
}

func (r *round) checkWebhooks(q storage.Querier) error {
	if !r.settings.Watches(alerts.Webhooks) {
		return nil
	}
	troubles, err := webhooks.Troubles(q, r.account.ID)
	if err != nil {
		return err
	}
	for _, t := range troubles {
		title, detail := "is failing", fmt.Sprintf("Every attempt has failed since %s.", t.FailingSince.UTC().Format(momentLayout))
		if !t.Active {
			title, detail = "has been turned off", fmt.Sprintf("It gets no new events: %s.", t.DisabledReason)
		}
		r.findings = append(r.findings, finding{
			Alert: alerts.Alert{
				Kind: alerts.Webhooks, Subject: t.ID, Title: text("The %s %s %s", t.Noun(), quoted(t.Origin()), title),
				Detail: text("%s Its log, under Settings, has the errors.", detail),
			},
			bad: !t.Active || t.FailedFor() >= webhookGrace,
		})
	}
	// The first finding of a subject counts. One that is deleted, or that its owner turned off, has none.
	active, err := webhooks.ActiveReceivers(q, r.account.ID)
	for _, hook := range active {
		r.findings = append(r.findings, finding{Alert: alerts.Alert{Kind: alerts.Webhooks, Subject: hook.ID}, well: hook.ConsecutiveFailures == 0})
	}
	return err
}
