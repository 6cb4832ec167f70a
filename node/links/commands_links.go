package links

import (
	"tapline/jobs/purge"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

// LinkIdentity is what a link is given once.
type LinkIdentity struct {
	Slug  string       `json:"slug" openapi:"nullable"`
	AppID storage.Text `json:"app_id"`
}

func createLink(tx *storage.Tx, asked change.Change) (links.Link, error) {
	link, err := checkedNewLink(tx, asked)
	if err != nil {
		return link, err
	}
	return addLink(tx, asked.Actor, link)
}

// checkedNewLink makes its checks in DecTog's order, which decides between a 400 and a 409.
func checkedNewLink(tx *storage.Tx, asked change.Change) (links.Link, error) {
	var check fields.Check
	identity := fields.Strict[LinkIdentity](&check, asked.Fields)
	if identity.Slug != "" {
		checkSlug(&check, identity.Slug)
	}
	blank := links.Link{AccountID: asked.Actor.AccountID, Slug: identity.Slug, Kind: links.Permanent}
	link := patchLink(&check, blank, asked.Fields, tx.Now())
	err := check.Err("slug", "target", "expires_at", "expired_url", "disabled", "disabled_reason", "archived")
	if err != nil {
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
	if err := checkWebOnly(asked.Actor, &blank.Settings, &link.Settings); err != nil {
		return link, err
	}
	if err := checkTemplateID(tx, link); err != nil {
		return link, err
	}
	if err := checkExternalID(tx, link); err != nil {
		return link, err
	}
	if link.Slug == "" {
		if link.Slug, err = freeSlug(tx, link.AccountID, shortSlug); err != nil {
			return link, err
		}
	}
	return link, checkLoops(tx, blank, link)
}

func updateLink(tx *storage.Tx, asked change.Change) (links.Link, error) {
	stored, err := findLink(tx, links.Permanent, asked.Actor.AccountID, asked.Key, false)
	if err != nil {
		return stored, missingLink(links.Permanent, err)
	}
	if err := asked.Expected.Check(editableOf(shownLink{Link: stored})); err != nil {
		return stored, err
	}
	return saveLink(tx, asked.Actor, stored, asked.Fields)
}

func saveLink(tx *storage.Tx, actor change.Actor, stored links.Link, body fields.Object) (links.Link, error) {
	link, err := changedLink(tx, stored, body, tx.Now())
	if err != nil {
		return link, err
	}
	if err := checkWebOnly(actor, &stored.Settings, &link.Settings); err != nil {
		return link, err
	}
	return storeChange(tx, actor, stored, link)
}

// storeChange writes, audits and announces a checked link, unless it is as it was.
func storeChange(tx *storage.Tx, actor change.Actor, stored, link links.Link) (links.Link, error) {
	sameState := link.DisabledAt == stored.DisabledAt && link.ArchivedAt == stored.ArchivedAt
	if sameState && links.SameSettings(stored.Settings, link.Settings) {
		return stored, nil
	}
	link.UpdatedAt = tx.Now()
	return link, storeUpdated(tx, actor, stored, link)
}

func storeUpdated(tx *storage.Tx, actor change.Actor, stored, link links.Link) error {
	if err := links.Save(tx, stored, link); err != nil {
		return err
	}
	before, after := differingFields(stored, link)
	if err := auditLink(tx, actor, "updated", link, before, after); err != nil {
		return err
	}
	return webhooks.QueueLink(tx, webhooks.LinkUpdated, link)
}

// onLink makes a command that acts on the link of one kind that a change names.
func onLink(
	kind links.Kind, evenDeleted bool, verb string, act func(*storage.Tx, links.Link) (links.Link, error),
) func(*storage.Tx, change.Change) (links.Link, error) {
	return func(tx *storage.Tx, asked change.Change) (links.Link, error) {
		link, err := findLink(tx, kind, asked.Actor.AccountID, asked.Key, evenDeleted)
		if err != nil {
			return link, missingLink(kind, err)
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
	return links.Restore(tx, stored.Seq)
}

// purgeLink deletes a link of either kind permanently, which frees its slug.
// Its history follows in chunks.
func purgeLink(tx *storage.Tx, link links.Link) (links.Link, error) {
	if err := links.Remove(tx, link.Seq); err != nil {
		return link, err
	}
	return link, purge.Queue(tx, link.AccountID, link.Seq)
}

// createdVia is a link's created_via, by who made it. The operator's have none.
var createdVia = map[change.Via]storage.Text{
	"session": "dashboard", "account_key": "api", "server_key": "api", "sdk_key": "sdk",
}

func addLink(tx *storage.Tx, actor change.Actor, link links.Link) (links.Link, error) {
	if link.CreatedVia = createdVia[actor.Via]; actor.MCP {
		link.CreatedVia = "mcp"
	}
	link, err := links.Create(tx, link)
	if err != nil {
		return link, err
	}
	if err := auditLink(tx, actor, "created", link, nil, linkState(link)); err != nil {
		return link, err
	}
	return link, webhooks.QueueLink(tx, webhooks.LinkCreated, link)
}
