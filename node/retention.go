package node

import (
	"errors"
	"fmt"
	"slices"

	"tapline/cluster"
	"tapline/jobs"
	"tapline/jobs/expiry"
	"tapline/jobs/purge"
	"tapline/jobs/sweep"
	"tapline/node/retentionapi"
	"tapline/storage/accounts"
	"tapline/storage/apps"
	"tapline/storage/clicks"
	"tapline/storage/customers"
	"tapline/storage/devicedays"
	"tapline/storage/events"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/opens"
	"tapline/storage/referrals"
	"tapline/storage/rejected"
	"tapline/storage/retention"
	"tapline/storage/sessions"
)

func (n *Node) addRetention() error {
	n.Tables.Declare(slices.Concat(
		clicks.Retention, installs.Retention, events.Retention, opens.Retention, devicedays.Retention, sessions.Retention,
		customers.Retention, referrals.Retention, rejected.Retention,
		accounts.Retention, apps.Retention, links.Retention, cluster.Retention, retention.Own,
	)...)
	s := n.Settings.Retention
	if s.DaysIgnored {
		n.Log.Warn("RETENTION_DAYS is not a number, so the default applies", "days", s.Policy.Days)
	}
	config := sweep.Config{
		Tables: &n.Tables, Policy: s.Policy, TableDays: s.RetentionTableDays, BatchRows: s.RetentionBatchRows,
		DailyBudget: s.RetentionDailyBudget, MaxRows: s.MaxRowsPerAccount, PurgeDays: s.InactivityPurgeDays,
		DormantDays: s.InactivityThresholdDays, StoreRawIP: n.Settings.Visitors.StoreRawIP,
	}
	n.Jobs.Add(purge.Job(&n.Tables, s.RetentionBatchRows), expiry.Job(s.RetentionBatchRows), sweep.Job(config))
	// It reads every row, so it comes after the sweep has made them fewer.
	n.Jobs.Add(jobs.Job{Name: "verify", Trigger: jobs.Daily, About: "Checks that every node holds the same rows", Run: n.verifyReplicas})
	n.Windows = retentionapi.New(n.Core)
	n.API.Add(n.Windows.Routes()...)
	n.background(n.monitorUpkeep)
	n.background(n.monitorMemory)
	return nil
}

// checkRetention needs every feature to have declared its tables.
func (n *Node) checkRetention() (problems error) {
	for name := range n.Settings.Retention.RetentionTableDays {
		if table, _ := n.Tables.Find(name); !table.Delete.Ends() {
			problems = errors.Join(problems, fmt.Errorf("RETENTION_TABLE_DAYS: %q is not a table whose rows are deleted by age", name))
		}
	}
	return problems
}
