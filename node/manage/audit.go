package manage

import (
	"cmp"
	"encoding/hex"
	"net/http"
	"strings"

	"tapline/node/core"
	"tapline/node/fields"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/audit"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

const maxAuditedAgent = 512

// The audit log's names for the ways in, where they differ.
var actorTypes = map[Via]string{"session": "user", "operator": "system", "": "anonymous"}

// From adds what the audit log keeps of the request that w answers.
func (a Actor) From(c *core.Core, w http.ResponseWriter, r *http.Request) Actor {
	a.IPHash, a.RequestID = hex.EncodeToString(c.Visitors.Hash(c.Visitors.Address(r))), w.Header().Get("X-Request-Id")
	a.UserAgent = fields.Cut(strings.ToValidUTF8(r.UserAgent(), ""), maxAuditedAgent)
	return a
}

// In returns the same actor, acting in another account.
func (a Actor) In(accountID int64) Actor {
	a.AccountID = accountID
	return a
}

// Audit adds an entry to the log of the actor's account. Before and after are
// the target's state, as structs with JSON names; either can be nil. An update
// that changes nothing is not logged.
func Audit(tx *storage.Tx, actor Actor, action, target string, before, after any) error {
	changes, err := audit.Changes(before, after)
	if err != nil || changes == "" && before != nil && after != nil {
		return err
	}
	return audit.Add(tx, actor.AccountID, audit.Entry{
		Action: action, Target: storage.Text(target), Changes: changes,
		Actor:  audit.Actor{Type: cmp.Or(actorTypes[actor.Via], string(actor.Via)), ID: storage.Text(actor.ID), Label: storage.Text(actor.Label)},
		IPHash: storage.Text(actor.IPHash), UserAgent: storage.Text(actor.UserAgent), RequestID: storage.Text(actor.RequestID),
	})
}

// auditLink leaves out the links that an app makes for its users, which are
// traffic and not configuration.
func auditLink(tx *storage.Tx, actor Actor, verb string, link links.Link, before, after any) error {
	if actor.Via == "sdk_key" && (link.Kind == links.Temporary || verb == "created" && link.ReferrerCustomerID != "") {
		return nil
	}
	kind := "link."
	if link.Kind == links.Temporary {
		kind = "temp_link."
	}
	return Audit(tx, actor, kind+verb, link.Slug, before, after)
}

func linkState(link links.Link) any {
	return struct {
		links.Settings
		AppID    storage.Text `json:"app_id"`
		Disabled bool         `json:"disabled,omitempty"`
		Archived bool         `json:"archived,omitempty"`
	}{link.Settings, link.AppID, link.DisabledAt != 0, link.ArchivedAt != 0}
}

func addLink(tx *storage.Tx, actor Actor, link links.Link) (links.Link, error) {
	link, err := links.Create(tx, link)
	if err != nil {
		return link, err
	}
	if err := auditLink(tx, actor, "created", link, nil, linkState(link)); err != nil {
		return link, err
	}
	return link, webhooks.QueueLink(tx, webhooks.LinkCreated, link)
}

func keyState(key accounts.Key) any {
	return struct {
		Name   storage.Text     `json:"name"`
		Scopes []accounts.Scope `json:"scopes"`
	}{key.Name, key.Scopes}
}
