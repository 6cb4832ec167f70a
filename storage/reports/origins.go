package reports

import (
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
)

// This file reads event_origins: an event's first touch, and the install whose value it adds to.

// eventTable is events or erased_events.
type eventTable struct {
	name, erased string
	originTap    func(prefix string) tap
}

var (
	liveTable   = eventTable{"events", "0", func(prefix string) tap { return storedTap(prefix + "matched_click_id") }}
	erasedTable = eventTable{"erased_events", "1", func(prefix string) tap { return keptTap(prefix + "tap") }}
)

// isOrigin is the condition for the origin o of an event.
func (t eventTable) isOrigin(event string, role storage.Text) string {
	return `o.event_seq = ` + event + `.seq AND o.erased = ` + t.erased + ` AND o.role = '` + string(role) + `'`
}

// ofFirstTouch is a value of the first touch o of the event r, or NULL if that is the event's own credit.
func (t eventTable) ofFirstTouch(value string) string {
	return `(SELECT ` + value + ` FROM event_origins o WHERE ` + t.isOrigin("r", activity.FirstTouch) + `)`
}

// orLent takes from the customer's first touch what comes with its credit.
func (t eventTable) orLent(ofInstall func(column string) string) func(column string) string {
	return func(column string) string {
		own, lent := ofInstall(column), t.ofFirstTouch("o."+column)
		switch Dimension(column) {
		case MatchSource:
			return `iif(r.by_customer, ` + lent + `, ` + own + `)`
		case country:
			return `coalesce(` + own + `, iif(r.by_customer, ` + lent + `, NULL))`
		}
		return own
	}
}

// comesWithCredit reports whether a dimension's value depends on what earned the row.
func (d Dimension) comesWithCredit() bool {
	return d == Link || d == MatchSource || tapColumns[d] != ""
}

// firstTouchDimensions ignores the link that last opened the app. An install keeps its own country.
func (t eventTable) firstTouchDimensions(behind tap, ofInstall func(column string) string) map[Dimension]string {
	sql, first := eventDimensions("false", behind, ofInstall), installDimensions("o.", t.originTap("o."))
	for d := range sql {
		if d.comesWithCredit() {
			sql[d] = `coalesce(` + t.ofFirstTouch(first[d]) + `, ` + sql[d] + `)`
		}
	}
	sql[country] = `coalesce(` + ofInstall("country") + `, ` + sql[country] + `)`
	return sql
}

// byFirstTouch reports whether first touch can give a query other figures than the rollups hold.
func (query Query) byFirstTouch() bool {
	return query.FirstTouch && slices.ContainsFunc(query.Dimensions(), Dimension.comesWithCredit)
}

// under returns a source as a query's attribution reads it.
func (s *Source) under(query Query) *Source {
	if !query.FirstTouch || s.firstTouch == nil {
		return s
	}
	read := *s
	read.dimensions = s.firstTouch
	return &read
}

// addsToOwnInstall is the condition for an event whose value no other install has taken.
func (t eventTable) addsToOwnInstall(event string) string {
	return `NOT EXISTS (SELECT 1 FROM event_origins o WHERE ` + t.isOrigin(event, activity.Cohort) + `)`
}

// paidElsewhere is first installs, each beside a conversion that its customer made somewhere else.
func (t eventTable) paidElsewhere() *Source {
	isCohort := t.isOrigin("e", activity.Cohort)
	return &Source{
		table: `(SELECT o.*, ` + activity.NetRevenueSQL("e", "?1") + ` AS net
			FROM event_origins o INDEXED BY event_origins_by_time CROSS JOIN ` + t.name + ` e ON ` + isCohort + `)`,
		waiting: `(SELECT o.*, e.code, e.net FROM ` + waitingIn(t.name) + ` e CROSS JOIN event_origins o ON ` + isCohort + `)`,
		time:    "began_at", counted: stillInCohort("r.began_at"), metrics: map[Metric]string{CohortRevenue: "r.net"},
		dimensions: installDimensions("r.", t.originTap("r.")),
	}
}

// keepOrigins passes an event's origins to the row of erased_events that was just added for it.
func keepOrigins(tx *storage.Tx, eventSeq int64) error {
	_, err := tx.Exec(`UPDATE event_origins AS r SET erased = 1, event_seq = (SELECT max(seq) FROM erased_events),
		tap = `+tapToKeep("r.matched_click_id")+`, matched_click_id = NULL WHERE event_seq = ? AND erased = 0`, eventSeq)
	return err
}
