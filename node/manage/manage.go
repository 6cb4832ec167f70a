// Package manage changes accounts, apps and links, for the API, the dashboard
// and the commands alike. Every change is checked and made on the primary.
package manage

import (
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/fields"
	"tapline/storage/accounts"
	"tapline/storage/apps"
	"tapline/storage/links"
)

// Via is the way that a change came in.
type Via string

// Actor is who makes a change, and in which account.
type Actor struct {
	AccountID int64
	Via       Via    // account_key, sdk_key, session or operator
	ID        string `json:",omitempty"` // of the key or the person
}

// Operator is whoever has a shell on a node.
var Operator = Actor{Via: "operator"}

// Change is a request to make or alter one object.
type Change struct {
	Actor  Actor
	Key    string        `json:",omitempty"` // an app's id, or a link's slug
	Fields fields.Object `json:",omitempty"`
}

// Manager's commands can be called on any node.
type Manager struct {
	CreateApp, UpdateApp                            decide.Command[Change, apps.App]
	CreateLink, UpdateLink, DeleteLink, RestoreLink decide.Command[Change, links.Link]

	core          *core.Core
	createAccount decide.Command[newAccount, accounts.Account]
}

// New defines the commands.
func New(c *core.Core) *Manager {
	return &Manager{
		CreateApp:   decide.Define(c.Cluster, "apps.create", createApp),
		UpdateApp:   decide.Define(c.Cluster, "apps.update", updateApp),
		CreateLink:  decide.Define(c.Cluster, "links.create", createLink),
		UpdateLink:  decide.Define(c.Cluster, "links.update", updateLink),
		DeleteLink:  decide.Define(c.Cluster, "links.delete", deleteLink),
		RestoreLink: decide.Define(c.Cluster, "links.restore", restoreLink),

		core:          c,
		createAccount: decide.Define(c.Cluster, "accounts.create", createAccount),
	}
}
