// Package accounts is the way into the dashboard, a person's login, and an
// account's settings, keys, team, test environment and end.
package accounts

import (
	"slices"

	"tapline/jobs"
	"tapline/jobs/closure"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/mail"
	"tapline/node/privacy"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
)

// Service serves people and accounts, from any node.
type Service struct {
	DeleteAccount core.Command[change.Actor, auth.Done]

	replica   *core.Replica
	hosts     *hosts.Hosts
	tables    *retention.Catalog
	issuer    *auth.Issuer
	auth      *auth.Service
	mail      *mail.Mailer
	windows   *privacy.Windows
	settings  settings.Dashboard
	batchRows int

	updateAccount     core.Command[change.Change, accounts.Account]
	createTestAccount core.Command[auth.NewAccount, accounts.Account]
}

// New defines the commands. A deleted account's history goes batchRows at a time.
func New(
	replica *core.Replica, names *hosts.Hosts, tables *retention.Catalog, issuer *auth.Issuer, logins *auth.Service,
	mailer *mail.Mailer, windows *privacy.Windows, dashboard settings.Dashboard, batchRows int,
) *Service {
	deleteAccount := func(tx *storage.Tx, actor change.Actor) (auth.Done, error) {
		return auth.Done{}, closeAccount(tx, *tables, actor)
	}
	return &Service{
		DeleteAccount:     core.Define(replica.Cluster, "accounts.delete", deleteAccount),
		updateAccount:     core.Define(replica.Cluster, "accounts.update", updateAccount),
		createTestAccount: core.Define(replica.Cluster, "accounts.create_test", createTestAccount),

		replica: replica, hosts: names, tables: tables, issuer: issuer, auth: logins, mail: mailer,
		windows: windows, settings: dashboard, batchRows: batchRows,
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: accounts.Retention,
		API:    slices.Concat(s.accountRoutes(), s.keyRoutes(), s.serverKeyRoutes()),
		Pages:  slices.Concat(s.entryPages(), s.settingsPages()),
		Admin:  s.operations(),
		Jobs:   []jobs.Job{closure.Job(s.tables, s.batchRows)},
	}
}
