package demo

import (
	"context"
	"encoding/json"
	"math/rand/v2"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// Installs cost far more to store than taps, so their share falls in a large history.
const (
	usualInstallRate = 0.12
	leastInstallRate = 0.01
	ampleInstalls    = 10_000
)

// chunk is one transaction's part of a history.
type chunk struct {
	AccountID   int64
	Number      int
	Spans       []span
	End         storage.Time
	InstallRate float64
}

// fill gives a new account its apps and links, and a history that ends now.
func (w *Writer) fill(ctx context.Context, accountID int64, taps, days int, progress func(written int)) error {
	if err := w.addLinks(ctx, change.Operator.In(accountID)); err != nil {
		return err
	}
	end, written := w.replica.Now(), 0
	rate := min(usualInstallRate, max(leastInstallRate, ampleInstalls/float64(taps)))
	for number, spans := range plan(taps, days, end) {
		if _, err := w.write(ctx, chunk{accountID, number, spans, end, rate}); err != nil {
			return err
		}
		for _, s := range spans {
			written += s.Taps
		}
		progress(written)
	}
	return nil
}

func (w *Writer) addLinks(ctx context.Context, actor change.Actor) error {
	appIDs := map[*app]string{}
	for _, a := range []*app{&shop, &recipes} {
		made, err := w.links.CreateApp(ctx, changeOf(actor, map[string]string{
			"name": a.name, "ios_bundle_id": a.bundle, "ios_team_id": "EXAMPLE123", "android_package": a.bundle,
			"ios_app_scheme": a.scheme, "android_app_scheme": a.scheme, "fallback_url": "https://shop.example.com/",
			"ios_store_url":     "https://apps.apple.com/app/id" + a.appleID,
			"android_store_url": "https://play.google.com/store/apps/details?id=" + a.bundle,
		}))
		if err != nil {
			return err
		}
		appIDs[a] = made.ID
	}
	for i := range campaigns {
		c := &campaigns[i].value
		if c.advocate != "" {
			if err := w.addReferralLink(ctx, actor, c); err != nil {
				return err
			}
		} else if _, err := w.links.CreateLink(ctx, changeOf(actor, map[string]string{
			"slug": c.slug, "app_id": appIDs[c.app], "label": c.label, "og_title": c.label, "campaign": string(c.name),
			"target":             "https://shop.example.com/" + c.path,
			"ios_deep_link_path": c.path, "android_deep_link_path": c.path,
			"utm_campaign": string(c.name), "utm_source": string(c.source), "utm_medium": string(c.medium),
		})); err != nil {
			return err
		}
	}
	return nil
}

func changeOf(actor change.Actor, values map[string]string) change.Change {
	body := fields.Object{}
	for key, value := range values {
		body[key], _ = json.Marshal(value) // strings always encode
	}
	return change.Change{Actor: actor, Fields: body}
}

func (w *Writer) writeChunk(tx *storage.Tx, part chunk) error {
	account, err := accounts.ByID(tx, part.AccountID)
	if err != nil {
		return err
	}
	s := story{
		Writer: w, chunk: part, account: account, links: map[*campaign]links.Link{},
		chance: rand.New(rand.NewPCG(uint64(part.Number), uint64(part.AccountID))),
	}
	for i := range campaigns {
		c := &campaigns[i].value
		if s.links[c], err = c.link(tx, account.ID); err != nil {
			return err
		}
	}
	if part.Number == 0 {
		if err := accounts.Backdate(tx, account.ID, tx.Now()); err != nil {
			return err
		}
		if err := s.addAdvocates(tx); err != nil {
			return err
		}
	}
	return s.tell(tx)
}
