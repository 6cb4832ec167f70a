package manage

import (
	"cmp"
	"errors"
	"strings"

	"tapline/node/decide"
	"tapline/node/fields"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/imports"
	"tapline/storage/links"
	"tapline/storage/privacy"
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

// Arrivals is links that passed CheckArrival, with distinct slugs, external ids
// and referrers. One that has an id comes from a running service, and follows it
// on later runs.
type Arrivals struct {
	Actor  Actor
	Source string // the format or the host, for the audit log
	Links  []links.Link
}

// Outcome is what became of one link. With neither field set, it is new.
type Outcome struct {
	Exists  bool   `json:",omitempty"`
	Refusal string `json:",omitempty"`
}

// CheckArrival tidies a link, and makes the checks that need no database. The
// importing node calls it, which spares the primary's one writer.
func CheckArrival(link *links.Link) error {
	var check fields.Check
	if strings.HasPrefix(link.Slug, referralPrefix) { // reserved for new links only
		checkSlug(&check, "_"+link.Slug[1:])
	} else {
		checkSlug(&check, link.Slug)
	}
	checkSettings(&check, &link.Settings)
	check.Line("referrer_customer_id", &link.ReferrerCustomerID, 200)
	if link.DisabledAt == 0 {
		link.DisabledReason = ""
	}
	return check.Err()
}

// Vet says what importing would do, and readies the links in place. It also
// returns the links that hold their slugs.
func (a Arrivals) Vet(q storage.Querier) ([]Outcome, map[string]links.Link, error) {
	slugs := make([]string, len(a.Links))
	for i := range a.Links {
		slugs[i] = a.Links[i].Slug
	}
	holders, err := links.WithSlugs(q, a.Actor.AccountID, slugs)
	if err != nil {
		return nil, nil, err
	}
	outcomes, appIDs := make([]Outcome, len(a.Links)), map[storage.Text]storage.Text{}
	for i := range a.Links {
		link := &a.Links[i]
		holder, held := holders[link.Slug]
		link.Seq, link.AccountID, link.Kind = holder.Seq, a.Actor.AccountID, cmp.Or(link.Kind, links.Permanent)
		var err error
		if held {
			err = checkSame(*link, holder)
		}
		if err == nil && (!held || link.ID == holder.ID) {
			err = checkReferences(q, link, appIDs)
		}
		if refused, ok := errors.AsType[*refusal.Error](err); ok {
			outcomes[i].Refusal = refused.Message
		} else if outcomes[i].Exists = held; err != nil {
			return nil, nil, err
		}
	}
	return outcomes, holders, nil
}

func checkSame(link, holder links.Link) error {
	switch {
	case link.ID == holder.ID:
		return nil
	case holder.DeletedAt != 0 && link.DeletedAt == 0:
		return refusal.Conflict("a deleted link holds this slug; restore it, or delete it permanently")
	case holder.Kind != link.Kind || holder.Target != link.Target:
		return refusal.Conflict("a link with another destination has this slug")
	}
	return nil
}

// checkReferences remembers in appIDs what each app that was asked for came to.
func checkReferences(q storage.Querier, link *links.Link, appIDs map[storage.Text]storage.Text) error {
	asked := link.AppID
	if id, known := appIDs[asked]; known || link.Kind == links.Temporary {
		link.AppID = id
	} else if err := assignApp(q, link, asked); err != nil {
		return err
	} else {
		appIDs[asked] = link.AppID
	}
	if erased, err := privacy.ReferrerErased(q, link.AccountID, link.ReferrerCustomerID, link.CreatedAt); err != nil {
		return err
	} else if erased {
		link.ReferrerCustomerID = ""
	}
	if link.ReferrerCustomerID != "" {
		if other, err := storage.Optional(links.ByReferrer(q, link.AccountID, link.ReferrerCustomerID)); err != nil {
			return err
		} else if other != nil && other.Seq != link.Seq {
			return refusal.Conflict("this customer already has the referral link " + other.Slug)
		}
	}
	if link.ExternalID != "" {
		if err := checkExternalID(q, *link); err != nil {
			return err
		}
	}
	return checkTemplateID(q, *link)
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
	if err := cmp.Or(links.AddAll(tx, added), imports.NoteClicks(tx, added), webhooks.QueueLinksCreated(tx, a.Actor.AccountID, added)); err != nil {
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
		if err := cmp.Or(links.Save(tx, stored, link), auditLink(tx, actor, "updated", link, linkState(stored), linkState(link)),
			webhooks.QueueLink(tx, webhooks.LinkUpdated, link)); err != nil {
			return err
		}
	}
	return imports.CountClicks(tx, stored, there.ClickCount)
}
