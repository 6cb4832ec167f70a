package links

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"tapline/node/decisions/branchlink"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

const (
	// A link counts against a quota once for each so many bytes of its settings.
	quotaBytes = 2 << 10
	// So many slugs are tried for one content. Only the owner's edits, pauses and deletions use them up.
	derivedSlugs = 8
)

// sharing asks for a link that an app's user shares. It creates or finds one, and never changes any.
type sharing struct {
	Actor    change.Actor
	Alias    string `json:",omitempty"`
	Settings links.Settings
	// Content is the same for requests that may have one link. Their slug comes of it, so no table need find them.
	Content []byte
	PerDay  int // of the actor's key; zero is no limit
}

func shareLink(tx *storage.Tx, asked sharing) (string, error) {
	slug, exists, err := asked.find(tx)
	if exists || err != nil {
		return slug, err
	}
	if err := asked.checkQuota(tx, tx.Now()); err != nil {
		return "", err
	}
	body := fields.Object(asked.Settings.Stated())
	if body["slug"], err = json.Marshal(slug); err != nil {
		return "", err
	}
	link, err := checkedNewLink(tx, change.Change{Actor: asked.Actor, Fields: body})
	if err != nil {
		return "", err
	}
	link.CreatedVia = links.ViaShare
	// It is traffic and not configuration, so the audit log leaves it out.
	if link, err = links.Create(tx, link); err != nil {
		return "", err
	}
	if err := links.SpendQuota(tx, link.AccountID, asked.Actor.ID, asked.cost()); err != nil {
		return "", err
	}
	return link.Slug, webhooks.QueueLink(tx, webhooks.LinkCreated, link)
}

func (s *sharing) cost() int { return 1 + len(s.Settings.AsQuery())/quotaBytes }

// find returns the slug of an equal link, or else the one to create, which is "" for any.
func (s *sharing) find(q storage.Querier) (slug string, exists bool, err error) {
	if s.Alias != "" {
		taken, equal, err := s.compare(q, s.Alias)
		if err == nil && taken && !equal {
			err = refusal.ConflictField("alias", "belongs to another link")
		}
		return s.Alias, equal, err
	}
	for try := range derivedSlugs {
		slug := shortSlugOf(sha256.Sum256(fmt.Appendf(nil, "%x/%d", s.Content, try)))
		if taken, equal, err := s.compare(q, slug); err != nil || !taken || equal {
			return slug, equal, err
		}
	}
	return "", false, nil
}

// compare counts a slug as taken if people who type it reach a link today, lest a new one draw their taps.
func (s *sharing) compare(q storage.Querier, slug string) (taken, equal bool, err error) {
	holder, err := links.ByTypedSlug(q, s.Actor.AccountID, slug)
	if errors.Is(err, storage.ErrNotFound) {
		taken, err = links.SlugTaken(q, s.Actor.AccountID, slug)
		return taken, false, err
	}
	lasts := holder.DeletedAt == 0 && holder.DisabledAt == 0 && holder.ExpiresAt == 0
	equal = holder.Slug == slug && lasts && branchlink.Fingerprint(holder.Settings) == branchlink.Fingerprint(s.Settings)
	return true, equal, err
}

func (s *sharing) checkQuota(q storage.Querier, now storage.Time) error {
	spent, err := links.QuotaSpent(q, s.Actor.AccountID, s.Actor.ID, now)
	if err == nil && s.PerDay > 0 && spent >= s.PerDay {
		message := fmt.Sprintf("This key has made its %d links of the day, which ends at midnight UTC", s.PerDay)
		return refusal.New(http.StatusTooManyRequests, "rate_limited", message)
	}
	return err
}
