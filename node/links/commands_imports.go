package links

import (
	"cmp"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

// Imports holds the commands that bring in what was made at another service.
type Imports struct {
	Links core.Command[Arrivals, []Outcome]
	// App and Template take the old id as their key, and return the id here.
	App, Template core.Command[change.Change, string]
	// Audit logs an action that has no transaction of its own. Its key is the action.
	Audit core.Command[change.Change, struct{}]
}

// NewImports defines the commands.
func NewImports(primary core.Commander) *Imports {
	return &Imports{
		Links:    core.Define(primary, "imports.links", importLinks),
		App:      core.Define(primary, "imports.app", importApp),
		Template: core.Define(primary, "imports.template", importTemplate),
		Audit: core.Define(primary, "imports.audit", func(tx *storage.Tx, asked change.Change) (struct{}, error) {
			return struct{}{}, change.Audit(tx, asked.Actor, asked.Key, "", nil, asked.Fields)
		}),
	}
}

func importLinks(tx *storage.Tx, a Arrivals) ([]Outcome, error) {
	outcomes, holders, err := a.Vet(tx)
	if err != nil {
		return nil, err
	}
	var added []links.Link
	for i, link := range a.Links {
		switch holder := holders[link.Slug]; {
		case outcomes[i] == Outcome{}:
			link.ID, link.CreatedAt = cmp.Or(link.ID, storage.NewID()), cmp.Or(link.CreatedAt, tx.Now())
			added = append(added, link)
		case outcomes[i].Exists && link.ID == holder.ID:
			if err := follow(tx, a.Actor, holder, link); err != nil {
				return nil, err
			}
		}
	}
	if len(added) == 0 {
		return outcomes, nil
	}
	if err := links.AddAll(tx, added); err != nil {
		return nil, err
	}
	if err := links.NoteImportedClicks(tx, added); err != nil {
		return nil, err
	}
	if err := webhooks.QueueLinksCreated(tx, a.Actor.AccountID, added); err != nil {
		return nil, err
	}
	return outcomes, change.Audit(tx, a.Actor, "links.imported", a.Source, nil, struct {
		Created int    `json:"created"`
		First   string `json:"first"`
		Last    string `json:"last"`
	}{len(added), added[0].Slug, added[len(added)-1].Slug})
}

// follow takes over what has happened to a link at its old service, unless it
// was edited here more recently.
func follow(tx *storage.Tx, actor change.Actor, stored, there links.Link) error {
	link := stored
	if link.DeletedAt = cmp.Or(stored.DeletedAt, there.DeletedAt); there.UpdatedAt > stored.UpdatedAt {
		link.Settings, link.UpdatedAt, link.DisabledAt, link.ArchivedAt = there.Settings, there.UpdatedAt, there.DisabledAt, there.ArchivedAt
	}
	if link.DeletedAt != stored.DeletedAt || link.UpdatedAt != stored.UpdatedAt {
		if err := links.Save(tx, stored, link); err != nil {
			return err
		}
		if err := auditLink(tx, actor, "updated", link, linkState(stored), linkState(link)); err != nil {
			return err
		}
		if err := webhooks.QueueLink(tx, webhooks.LinkUpdated, link); err != nil {
			return err
		}
	}
	return links.CountImportedClicks(tx, stored, there.ClickCount)
}
