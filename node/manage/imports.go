package manage

import (
	"cmp"

	"tapline/node/decide"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/imports"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

// Imports holds the commands that bring in what was made at another service.
type Imports struct {
	Links decide.Command[Arrivals, []Outcome]
	// App and Template take the old id as their key, and return the id here.
	App, Template decide.Command[Change, string]
	// Audit logs an action that has no transaction of its own. Its key is the action.
	Audit decide.Command[Change, struct{}]

	manager  *Manager
	adoptKey decide.Command[newKey, accounts.Key]
}

// NewImports defines the commands.
func NewImports(m *Manager) *Imports {
	cluster := m.core.Cluster
	return &Imports{
		Links:    decide.Define(cluster, "imports.links", importLinks),
		App:      decide.Define(cluster, "imports.app", importApp),
		Template: decide.Define(cluster, "imports.template", importTemplate),
		Audit: decide.Define(cluster, "imports.audit", func(tx *storage.Tx, change Change) (struct{}, error) {
			return struct{}{}, Audit(tx, change.Actor, change.Key, "", nil, change.Fields)
		}),
		manager: m, adoptKey: decide.Define(cluster, "keys.adopt", adoptKey),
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
	if err := imports.NoteClicks(tx, added); err != nil {
		return nil, err
	}
	if err := webhooks.QueueLinksCreated(tx, a.Actor.AccountID, added); err != nil {
		return nil, err
	}
	return outcomes, Audit(tx, a.Actor, "links.imported", a.Source, nil, struct {
		Created int    `json:"created"`
		First   string `json:"first"`
		Last    string `json:"last"`
	}{len(added), added[0].Slug, added[len(added)-1].Slug})
}

// follow takes over what has happened to a link at its old service, unless it
// was edited here more recently.
func follow(tx *storage.Tx, actor Actor, stored, there links.Link) error {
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
	return imports.CountClicks(tx, stored, there.ClickCount)
}
