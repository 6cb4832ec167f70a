package links

import (
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/links"
)

// Commands change apps, links and templates, for the API, the dashboard and the
// command line alike. Any node can call them, and the primary checks and makes each change.
type Commands struct {
	CreateApp, UpdateApp, DeleteApp core.Command[change.Change, links.App]

	CreateLink, UpdateLink, DeleteLink, RestoreLink, PurgeLink                     linkCommand
	CreateTempLink, UpdateTempLink, DeleteTempLink, RestoreTempLink, PurgeTempLink linkCommand

	CopyLink                                       linkCommand
	CreateLinks                                    core.Command[change.Change, Bulk]
	UpsertLink, EnsureReferralLink                 core.Command[change.Change, Ensured]
	CreateTemplate, UpdateTemplate, DeleteTemplate core.Command[change.Change, links.Template]
	SetLogo                                        core.Command[logoChange, bool]

	ensureShareBase      core.Command[change.Change, Ensured]
	db                   *storage.DB
	endTest              linkCommand
	editSomeLinks        core.Command[editSlice, Edited]
	beginDeletingExpired core.Command[change.Actor, begunDeletion]
}

// NewCommands defines the commands.
func NewCommands(replica *core.Replica, box secret.Box) *Commands {
	primary := replica.Cluster
	return &Commands{
		CreateApp: core.Define(primary, "apps.create", withMetaKey(box, createApp)),
		UpdateApp: core.Define(primary, "apps.update", withMetaKey(box, updateApp)),
		DeleteApp: core.Define(primary, "apps.delete", deleteApp),

		CreateLink: core.Define(primary, "links.create", createLink),
		UpdateLink: core.Define(primary, "links.update", updateLink),
		DeleteLink: core.Define(primary, "links.delete", onLink(links.Permanent, false, "deleted", deleteLink)),
		RestoreLink: core.Define(primary, "links.restore",
			onLink(links.Permanent, true, "restored", restoreLink)),
		PurgeLink:          core.Define(primary, "links.purge", onLink(links.Permanent, true, "purged", purgeLink)),
		CreateLinks:        core.Define(primary, "links.bulk", createLinks),
		CopyLink:           core.Define(primary, "links.copy", copyLink),
		endTest:            core.Define(primary, "links.end_test", endTest),
		editSomeLinks:      core.Define(primary, "links.edit_some", editSomeLinks),
		UpsertLink:         core.Define(primary, "links.upsert", upsertLink),
		EnsureReferralLink: core.Define(primary, "links.referral", ensureReferralLink),
		ensureShareBase:    core.Define(primary, "links.share_base", ensureShareBase),

		CreateTempLink: core.Define(primary, "temp_links.create", createTempLink),
		UpdateTempLink: core.Define(primary, "temp_links.update", updateTempLink),
		DeleteTempLink: core.Define(primary, "temp_links.delete",
			onLink(links.Temporary, false, "deleted", deleteLink)),
		RestoreTempLink: core.Define(primary, "temp_links.restore",
			onLink(links.Temporary, true, "restored", restoreLink)),
		PurgeTempLink: core.Define(primary, "temp_links.purge",
			onLink(links.Temporary, true, "purged", purgeLink)),
		beginDeletingExpired: core.Define(primary, "temp_links.begin_deleting_expired", beginDeletingExpired),

		CreateTemplate: core.Define(primary, "templates.create", createTemplate),
		UpdateTemplate: core.Define(primary, "templates.update", updateTemplate),
		DeleteTemplate: core.Define(primary, "templates.delete", deleteTemplate),

		SetLogo: core.Define(primary, "logos.set", setLogo),

		db: replica.DB,
	}
}

type linkCommand = core.Command[change.Change, links.Link]
