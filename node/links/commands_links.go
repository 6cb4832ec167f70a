package links

import (
	"context"
	"strings"

	"tapline/jobs/purge"
	"tapline/node/decisions/routing"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

// LinkIdentity is what a link is given once.
type LinkIdentity struct {
	Slug  string       `json:"slug"`
	AppID storage.Text `json:"app_id"`
}

// createLink makes its checks in DecTog's order, which decides between a 400 and a 409.
func createLink(tx *storage.Tx, asked change.Change) (links.Link, error) {
	var check fields.Check
	identity := fields.Strict[LinkIdentity](&check, asked.Fields)
	checkSlug(&check, identity.Slug)
	link := patchLink(&check, links.Link{AccountID: asked.Actor.AccountID, Slug: identity.Slug, Kind: links.Permanent}, asked.Fields, tx.Now())
	if err := check.Err("slug", "target", "expires_at", "expired_url", "disabled", "disabled_reason", "archived"); err != nil {
		return link, err
	}
	if err := checkSlugFree(tx, link); err != nil {
		return link, err
	}
	if err := assignApp(tx, &link, identity.AppID); err != nil {
		return link, err
	}
	if err := check.Err(); err != nil {
		return link, err
	}
	if err := checkTemplateID(tx, link); err != nil {
		return link, err
	}
	if err := checkExternalID(tx, link); err != nil {
		return link, err
	}
	return addLink(tx, asked.Actor, link)
}

func updateLink(tx *storage.Tx, asked change.Change) (links.Link, error) {
	stored, err := FindLink(tx, asked.Actor.AccountID, asked.Key, false)
	if err != nil {
		return stored, Missing(links.Permanent, err)
	}
	return saveLink(tx, asked.Actor, stored, asked.Fields)
}

func saveLink(tx *storage.Tx, actor change.Actor, stored links.Link, body fields.Object) (links.Link, error) {
	var check fields.Check
	link := patchLink(&check, stored, body, tx.Now())
	if err := check.Err(); err != nil {
		return link, err
	}
	if err := checkTemplateID(tx, link); err != nil {
		return link, err
	}
	if err := checkExternalID(tx, link); err != nil {
		return link, err
	}
	link.UpdatedAt = tx.Now()
	if err := links.Save(tx, stored, link); err != nil {
		return link, err
	}
	if err := auditLink(tx, actor, "updated", link, linkState(stored), linkState(link)); err != nil {
		return link, err
	}
	return link, webhooks.QueueLink(tx, webhooks.LinkUpdated, link)
}

// onLink makes a command that acts on the link of one kind that a change names.
func onLink(kind links.Kind, evenDeleted bool, verb string, act func(*storage.Tx, links.Link) (links.Link, error)) func(*storage.Tx, change.Change) (links.Link, error) {
	return func(tx *storage.Tx, asked change.Change) (links.Link, error) {
		link, err := FindOfKind(tx, kind, asked.Actor.AccountID, asked.Key, evenDeleted)
		if err != nil {
			return link, Missing(kind, err)
		}
		changed, err := act(tx, link)
		if err != nil || verb == "restored" && link.DeletedAt == 0 {
			return changed, err
		}
		if verb == "restored" {
			err = webhooks.QueueLink(tx, webhooks.LinkUpdated, changed)
		} else {
			err = webhooks.QueueLinkDeleted(tx, changed, verb == "purged")
		}
		if err != nil {
			return changed, err
		}
		return changed, auditLink(tx, asked.Actor, verb, link, nil, nil)
	}
}

func deleteLink(tx *storage.Tx, stored links.Link) (links.Link, error) {
	link := stored
	link.DeletedAt = tx.Now()
	return link, links.Save(tx, stored, link)
}

func restoreLink(tx *storage.Tx, stored links.Link) (links.Link, error) {
	link := stored
	link.DeletedAt = 0
	return link, links.Save(tx, stored, link)
}

// FindLink is FindOfKind for a permanent link.
func FindLink(q storage.Querier, accountID int64, key string, evenDeleted bool) (links.Link, error) {
	return FindOfKind(q, links.Permanent, accountID, key, evenDeleted)
}

// FindOfKind returns a link by its slug or by ext_<external id>, or storage.ErrNotFound.
func FindOfKind(q storage.Querier, kind links.Kind, accountID int64, key string, evenDeleted bool) (link links.Link, err error) {
	if id, external := strings.CutPrefix(key, externalPrefix); external {
		link, err = links.ByExternalID(q, accountID, storage.Text(id))
	} else {
		link, err = links.BySlug(q, accountID, key)
	}
	if err == nil && (link.Kind != kind || link.DeletedAt != 0 && !evenDeleted) {
		err = storage.ErrNotFound
	}
	return link, err
}

// Missing turns storage.ErrNotFound into the 404 for a kind of link.
func Missing(kind links.Kind, err error) error {
	if kind == links.Temporary {
		return refusal.IfMissing(err, "Temporary link not found")
	}
	return refusal.IfMissing(err, "Link not found")
}

// assignApp gives a link the app that was asked for, or else the default one.
func assignApp(q storage.Querier, link *links.Link, asked storage.Text) error {
	app, err := links.AppByIDOrOldest(q, link.AccountID, asked)
	if app != nil {
		link.AppID = storage.Text(app.ID)
	}
	if err == nil && asked != "" && asked != link.AppID {
		return refusal.Invalid("Unknown app_id").Worded("%s no longer exists", "app_id")
	}
	return err
}

func checkTemplateID(q storage.Querier, link links.Link) error {
	if link.TemplateID == "" {
		return nil
	}
	template, err := storage.Optional(links.TemplateByID(q, link.AccountID, string(link.TemplateID)))
	if err == nil && template == nil {
		return refusal.Invalid("Unknown template_id").Worded("%s no longer exists", "template_id")
	}
	return err
}

func checkExternalID(q storage.Querier, link links.Link) error {
	holder, err := storage.Optional(links.ByExternalID(q, link.AccountID, link.ExternalID))
	if holder == nil || holder.Seq == link.Seq {
		return err
	}
	return heldBy(*holder, errExternalIDTaken)
}

func heldBy(holder links.Link, conflict *refusal.Error) error {
	refused := *conflict
	refused.Slug, refused.Deleted = holder.Slug, holder.DeletedAt != 0
	return &refused
}

// purgeLink deletes a link of either kind permanently, which frees its slug.
// Its history follows in chunks.
func purgeLink(tx *storage.Tx, link links.Link) (links.Link, error) {
	if err := links.Remove(tx, link.Seq); err != nil {
		return link, err
	}
	return link, purge.Queue(tx, link.AccountID, link.Seq)
}

// AddLongLink creates the link that counts an account's Firebase long links.
func (m *Commands) AddLongLink(ctx context.Context, accountID int64) error {
	_, err := m.UpsertLink(ctx, change.Change{
		Actor:  change.Operator.In(accountID),
		Fields: fields.Object{"slug": []byte(`"` + routing.LongLinkSlug + `"`), "label": []byte(`"Firebase long links"`)},
	})
	return err
}
