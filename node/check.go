package node

import (
	"errors"
	"fmt"
)

// checkSettings looks at those that cannot be judged by themselves, or that only deserve a warning.
func (n *Node) checkSettings() (problems error) {
	s := &n.Settings
	if s.Outside.AppleRoots != nil {
		n.Log.Warn("APPLE_ROOT_CA is set, so nothing that Apple itself signs is trusted")
	}
	if s.Retention.DaysIgnored {
		n.Log.Warn("RETENTION_DAYS is not a number, so the default applies", "days", s.Retention.Policy.Days)
	}
	for name := range s.Retention.RetentionTableDays {
		if table, _ := n.Tables.Find(name); !table.Delete.Ends() {
			problems = errors.Join(problems, fmt.Errorf("RETENTION_TABLE_DAYS: %q is not a table whose rows are deleted by age", name))
		}
	}
	return problems
}
