package privacy

import (
	"cmp"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/exports"
	"tapline/storage/reports"
	"tapline/storage/retention"
)

const (
	rowsAtOnce     = 200
	installsAtOnce = 10 // each costs a look at its address
)

// A customer's link and record go first, so that nothing new is credited to
// them, and their touches after the events that follow them. An install goes last,
// since its other rows are counted through it.
var removalOrder = strings.Fields("links customers * customer_touches webhook_deliveries app_installs")

// inOrder sorts tables as they are named. The others keep their order, at the star.
func inOrder(tables retention.Catalog, order []string) retention.Catalog {
	place := func(table retention.Table) int {
		if i := slices.Index(order, table.Name); i >= 0 {
			return i
		}
		return slices.Index(order, "*")
	}
	return slices.SortedStableFunc(slices.Values(tables), func(a, b retention.Table) int { return place(a) - place(b) })
}

// nextSubject is the innermost one with work. A customer waits while many of
// their devices have yet to be judged.
func (e *Erasure) nextSubject() retention.Subject {
	for _, subject := range slices.Backward(subjects) {
		if len(e.Pending[subject]) > 0 && (subject != retention.Customer || len(e.Used) < usesAtOnce) {
			return subject
		}
	}
	return ""
}

// removeTied works until its time is up, or a reader is needed.
func (e *Erasure) removeTied(tx *storage.Tx, tables retention.Catalog) error {
	tables = inOrder(tables, removalOrder)
	for subject := e.nextSubject(); subject != ""; subject = e.nextSubject() {
		if err := e.removeSome(tx, tables, subject); err != nil || tx.ShouldYield() {
			return err
		}
	}
	return nil
}

// removeSome takes the subject off Pending once it has no row left.
func (e *Erasure) removeSome(tx *storage.Tx, tables retention.Catalog, subject retention.Subject) error {
	ids := e.Pending[subject]
	for _, table := range tables {
		for _, tie := range table.TiesTo(subject) {
			rows := tie.Change(retention.Tied(table, tie, e.AccountID, ids...)).Rows
			condition, args := rows.SQL()
			keys, err := storage.All[string](tx, `SELECT CAST(`+table.KeyColumn()+` AS TEXT)
				FROM `+table.Name+` WHERE `+condition+` LIMIT ?`,
				append(slices.Clip(args), rowsAtOnce)...)
			if err != nil {
				return err
			} else if len(keys) == 0 {
				continue
			}
			if subject == retention.Device && table.Name == "app_installs" {
				return e.addInstalls(tx, withKeys(table, keys[:min(len(keys), installsAtOnce)]))
			}
			if err := e.removeAndFollow(tx, table, tie, keys); err != nil {
				return err
			}
			if len(keys) == rowsAtOnce || tx.ShouldYield() {
				return nil
			}
		}
	}
	if delete(e.Pending, subject); subject == retention.Install { // which a sweep can have left with no other row
		return reports.ForgetInstalls(tx, e.AccountID, ids)
	}
	return nil
}

// addInstalls has a device's installs go as subjects of their own, with their rows.
func (e *Erasure) addInstalls(tx *storage.Tx, rows retention.Rows) error {
	ids, err := retention.Select[string](tx, rows, "id")
	if err != nil {
		return err
	}
	return e.add(tx, retention.Install, ids...)
}

// removeAndFollow takes up the ids that some rows lead to, and removes the rows.
func (e *Erasure) removeAndFollow(tx *storage.Tx, table retention.Table, tie retention.Tie, keys []string) error {
	var found leads
	if tie.Effect != retention.Unlink && tie.To != retention.Click {
		if err := found.read(tx, table, withKeys(table, keys), tie.To); err != nil {
			return err
		}
	}
	if err := e.claimIDsIn(tx, table, withKeys(table, keys)); err != nil {
		return err
	}
	changed, err := remove(tx, e.AccountID, table, tie, keys, e.Salt)
	if err != nil {
		return err
	}
	e.Counts[countName(table, tie)] += changed
	e.learnDevices(found.adIDs)
	for _, used := range found.uses {
		if !slices.Contains(e.Used, used) {
			e.Used = append(e.Used, used)
		}
	}
	if err := e.add(tx, retention.Click, found.ownTaps...); err != nil {
		return err
	}
	return e.addUnclaimed(tx, found.likelyTaps)
}

// remove is the one place where an erasure deletes or blanks tied rows.
func remove(tx *storage.Tx, accountID int64, table retention.Table, tie retention.Tie, keys []string, salt string) (int64, error) {
	change := tie.Change(withKeys(table, keys))
	if err := exports.ExpireHolding(tx, accountID, table.Name, keys); err != nil {
		return 0, err
	}
	if err := reports.KeepTotals(tx, table, change, cmp.Or(salt, storage.NewID())); err != nil {
		return 0, err
	}
	installs, err := reports.InstallsUsedBy(tx, table, change.Rows)
	if err != nil {
		return 0, err
	}
	changed, err := change.Apply(tx)
	if err != nil {
		return 0, err
	}
	return changed, reports.ForgetInstalls(tx, accountID, installs)
}

func withKeys(table retention.Table, keys []string) retention.Rows {
	return table.Rows().Where(table.KeyColumn()+` IN (SELECT value FROM json_each(?))`, storage.List(keys))
}
