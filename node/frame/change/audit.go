package change

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/audit"
)

// The audit log's names for the ways in, where they differ.
var actorTypes = map[Via]string{"session": "user", "operator": "system", "": "anonymous"}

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
		Actor: audit.Actor{
			Type:  cmp.Or(actorTypes[actor.Via], string(actor.Via)),
			ID:    storage.Text(actor.ID),
			Label: storage.Text(actor.Label),
		},
		IPHash: storage.Text(actor.IPHash), UserAgent: storage.Text(actor.UserAgent), RequestID: storage.Text(actor.RequestID),
	})
}
