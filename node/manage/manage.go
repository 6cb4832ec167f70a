// Package manage changes accounts, apps and links, for the API, the dashboard
// and the commands alike. Every change is checked and made on the primary.
package manage

import (
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/fields"
	"tapline/storage/accounts"
	"tapline/storage/apps"
	"tapline/storage/backlog"
	"tapline/storage/links"
	"tapline/storage/stores"
)

// Via is the way that a change came in.
type Via string

// Actor is who makes a change, and in which account.
type Actor struct {
	AccountID int64
	Via       Via    // account_key, sdk_key, session or operator
	ID        string `json:",omitempty"` // of the key or the person
	Label     string `json:",omitempty"` // the person's email, or the key's prefix and name

	IPHash, UserAgent, RequestID string `json:",omitempty"` // see From
}

// Operator is whoever has a shell on a node.
var Operator = Actor{Via: "operator"}

// Change is a request to make or alter one object.
type Change struct {
	Actor  Actor
	Key    string        `json:",omitempty"` // a link's slug, or another object's id
	Fields fields.Object `json:",omitempty"`
}

// Manager holds the commands, which can be called on any node.
type Manager struct {
	CreateApp, UpdateApp, DeleteApp decide.Command[Change, apps.App]

	CreateLink, UpdateLink, DeleteLink, RestoreLink, PurgeLink                     decide.Command[Change, links.Link]
	CreateTempLink, UpdateTempLink, DeleteTempLink, RestoreTempLink, PurgeTempLink decide.Command[Change, links.Link]

	CreateLinks                                    decide.Command[Change, Bulk]
	UpsertLink, EnsureReferralLink                 decide.Command[Change, Ensured]
	CreateTemplate, UpdateTemplate, DeleteTemplate decide.Command[Change, links.Template]
	UpdateAccount                                  decide.Command[Change, accounts.Account]
	RevokeSDKKey                                   decide.Command[Change, accounts.Key]

	core                             *core.Core
	createAccount, createTestAccount decide.Command[NewAccount, accounts.Account]
	addSDKKey, replaceAccountKey     decide.Command[newKey, accounts.Key]
	beginDeletingExpired             decide.Command[Actor, begunDeletion]
}

// HandleBacklog lets the primary finish what the commands begin.
func HandleBacklog(registry backlog.Registry) {
	links.HandleBacklog(registry)
	stores.HandleBacklog(registry)
	expiredDeletion.HandleAwaited(registry, deleteSomeExpired)
}

// New defines the commands.
func New(c *core.Core) *Manager {
	return &Manager{
		CreateApp: decide.Define(c.Cluster, "apps.create", createApp),
		UpdateApp: decide.Define(c.Cluster, "apps.update", updateApp),
		DeleteApp: decide.Define(c.Cluster, "apps.delete", deleteApp),

		CreateLink:         decide.Define(c.Cluster, "links.create", createLink),
		UpdateLink:         decide.Define(c.Cluster, "links.update", updateLink),
		DeleteLink:         decide.Define(c.Cluster, "links.delete", onLink(links.Permanent, false, "deleted", deleteLink)),
		RestoreLink:        decide.Define(c.Cluster, "links.restore", onLink(links.Permanent, true, "restored", restoreLink)),
		PurgeLink:          decide.Define(c.Cluster, "links.purge", onLink(links.Permanent, true, "purged", purgeLink)),
		CreateLinks:        decide.Define(c.Cluster, "links.bulk", createLinks),
		UpsertLink:         decide.Define(c.Cluster, "links.upsert", upsertLink),
		EnsureReferralLink: decide.Define(c.Cluster, "links.referral", ensureReferralLink),

		CreateTempLink:       decide.Define(c.Cluster, "temp_links.create", createTempLink),
		UpdateTempLink:       decide.Define(c.Cluster, "temp_links.update", updateTempLink),
		DeleteTempLink:       decide.Define(c.Cluster, "temp_links.delete", onLink(links.Temporary, false, "deleted", deleteLink)),
		RestoreTempLink:      decide.Define(c.Cluster, "temp_links.restore", onLink(links.Temporary, true, "restored", restoreLink)),
		PurgeTempLink:        decide.Define(c.Cluster, "temp_links.purge", onLink(links.Temporary, true, "purged", purgeLink)),
		beginDeletingExpired: decide.Define(c.Cluster, "temp_links.begin_deleting_expired", beginDeletingExpired),

		CreateTemplate: decide.Define(c.Cluster, "templates.create", createTemplate),
		UpdateTemplate: decide.Define(c.Cluster, "templates.update", updateTemplate),
		DeleteTemplate: decide.Define(c.Cluster, "templates.delete", deleteTemplate),

		UpdateAccount:     decide.Define(c.Cluster, "accounts.update", updateAccount),
		createAccount:     decide.Define(c.Cluster, "accounts.create", AddAccount),
		createTestAccount: decide.Define(c.Cluster, "accounts.create_test", createTestAccount),

		RevokeSDKKey:      decide.Define(c.Cluster, "keys.revoke", revokeSDKKey),
		addSDKKey:         decide.Define(c.Cluster, "keys.create", addSDKKey),
		replaceAccountKey: decide.Define(c.Cluster, "keys.regenerate", replaceAccountKey),

		core: c,
	}
}
