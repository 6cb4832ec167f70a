package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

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
	Calendar    calendar
	InstallRate float64
}

// fill gives a new account its apps and links, and a history with its costs.
func (w *Writer) fill(ctx context.Context, accountID int64, taps int, dates calendar, progress func(written int)) error {
	if err := w.addLinks(ctx, change.Operator.In(accountID)); err != nil {
		return err
	}
	rate := min(usualInstallRate, max(leastInstallRate, ampleInstalls/float64(taps)))
	chunks, written := dates.plan(taps), 0
	for number, spans := range chunks {
		if _, err := w.write(ctx, chunk{accountID, number, spans, dates, rate}); err != nil {
			return err
		}
		for _, s := range spans {
			written += s.Taps
		}
		progress(written)
	}
	for part := range slices.Chunk(dates.costsOf(slices.Concat(chunks...), rate), costsPerChunk) {
		if _, err := w.spend(ctx, bill{accountID, part}); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) addLinks(ctx context.Context, actor change.Actor) error {
	appIDs := map[*app]string{}
	for _, a := range []*app{&planner, &recipes} {
		made, err := w.links.CreateApp(ctx, changeOf(actor, map[string]any{
			"name": a.name, "ios_bundle_id": a.bundle, "ios_team_id": "EXAMPLE123", "android_package": a.bundle,
			"ios_app_scheme": a.scheme, "android_app_scheme": a.scheme, "fallback_url": website,
			"ios_store_url":     fmt.Sprintf("https://apps.apple.com/app/id%010d", a.appleID),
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
		} else if _, err := w.links.CreateLink(ctx, changeOf(actor, c.linkFields(appIDs[c.app]))); err != nil {
			return err
		}
	}
	return nil
}

func (c *campaign) linkFields(appID string) map[string]any {
	link := map[string]any{
		"slug": c.slug, "app_id": appID, "label": c.label, "og_title": c.label, "campaign": c.name, "tags": []string{c.tag},
		"target": website + c.path, "ios_deep_link_path": c.path, "android_deep_link_path": c.path,
		"utm_campaign": c.name, "utm_source": c.source, "utm_medium": c.medium,
	}
	if t := c.test; t != nil {
		link["routing_rules"] = []map[string]any{{
			"name": t.arm, "percent": 50, "target": website + t.path, "ios_deep_link_path": t.path, "android_deep_link_path": t.path,
		}}
	}
	return link
}

func changeOf(actor change.Actor, values map[string]any) change.Change {
	body := fields.Object{}
	for key, value := range values {
		body[key], _ = json.Marshal(value) // plain values always encode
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
	if part.Number == 0 {
		if err := s.begin(tx); err != nil {
			return err
		}
	}
	for i := range campaigns {
		c := &campaigns[i].value
		if s.links[c], err = c.link(tx, account.ID); err != nil {
			return err
		}
	}
	return s.tell(tx)
}

// begin dates the account from its history's start, and each link from its campaign's.
func (s *story) begin(tx *storage.Tx) error {
	if err := accounts.Backdate(tx, s.AccountID, s.Calendar.start()); err != nil {
		return err
	}
	for i := range campaigns {
		c := &campaigns[i].value
		stored, err := c.link(tx, s.AccountID)
		if err != nil {
			return err
		}
		dated := stored
		dated.CreatedAt = s.Calendar.launchOf(c)
		if err := storage.Save(tx, "links", stored, dated); err != nil {
			return err
		}
	}
	return s.addAdvocates(tx)
}
