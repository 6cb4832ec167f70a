package privacy

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/retention"
)

// A name that may be unique is claimed from the time at which the person first
// had it. If nobody used it before that, it is theirs wherever it stands. If
// somebody did, they could have copied it, and it counts only under its keys.

const lastEdit = "coalesce(updated_at, created_at)" // the audit log has what came before

// The tables that show what the account was using, and when.
var datedBy = map[string]string{
	"links": lastEdit, "link_templates": lastEdit, "audit_events": "created_at",
	"clicks": "clicked_at", "app_installs": "created_at", "events": "created_at", "app_sessions": "started_at",
}

// The columns in which a person's rows have their ids.
var idColumns = map[string]retention.Columns{
	"customers": "customer_id", "links": "referrer_customer_id", "events": "customer_id device_id", "app_sessions": "customer_id device_id",
	"app_installs": "id device_id", "ad_identifiers": "ad_id", "clicks": "device_id", "app_opens": "device_id",
}

func (e *Erasure) claim(text string, since storage.Time) {
	text = normalize(text)
	if known, claimed := e.Claims[text]; claimed {
		e.Claims[text] = min(known, since)
	} else if mayBeUnique(text) && len(e.Claims) < mostNames {
		if e.Claims == nil {
			e.Claims = map[string]storage.Time{}
		}
		e.Claims[text] = since
	}
}

// claimIDsIn dates the ids in rows that are about to go.
func (e *Erasure) claimIDsIn(q storage.Querier, table retention.Table, rows retention.Rows) error {
	type first struct {
		ID string       `db:"id"`
		At storage.Time `db:"at"`
	}
	at := "created_at"
	if !slices.Contains(table.AllColumns(), at) {
		at = table.Age
	}
	for _, column := range idColumns[table.Name].Names() {
		condition, args := rows.Where("+" + column + " IS NOT NULL").SQL()
		if err := storage.Each(q, func(f first) error {
			e.claim(f.ID, f.At)
			return nil
		}, `SELECT `+column+` AS id, min(`+at+`) AS at FROM `+table.Name+` WHERE `+condition+` GROUP BY +`+column, args...); err != nil {
			return err
		}
	}
	return nil
}

// dropOthersClaims leaves the person's own names, less any that is another customer's id.
func (e *Erasure) dropOthersClaims(q storage.Querier) error {
	own := e.texts()
	taken, err := storage.All[string](q, `SELECT value FROM json_each(?2) WHERE value != ?3 AND EXISTS (
		SELECT 1 FROM customers WHERE user_id = ?1 AND customer_id = value
		UNION ALL SELECT 1 FROM links WHERE user_id = ?1 AND referrer_customer_id = value)`, e.AccountID, storage.List(own), e.Customer)
	maps.DeleteFunc(e.Claims, func(text string, _ storage.Time) bool {
		return !slices.Contains(own, text) || slices.Contains(taken, text)
	})
	return err
}

// earlierUses finds the claims that an older row of a table refutes.
func (l *look) earlierUses(table retention.Table) (repair, error) {
	claimed, rows := slices.Collect(maps.Keys(l.Claims)), ofAccount(table, l.AccountID)
	if table.Name == "clicks" { // an email in a tap is its visitor's, who may sign up later
		claimed = slices.DeleteFunc(claimed, emailShape.MatchString)
	}
	if len(claimed) == 0 {
		return nil, nil
	}
	if datedBy[table.Name] == cmp.Or(table.Order, table.Age) {
		latest := slices.MaxFunc(claimed, func(a, b string) int { return cmp.Compare(l.Claims[a], l.Claims[b]) })
		rows = rows.Before(l.Claims[latest])
	}
	var refuted []string
	ended := l.eachText(table, rows, claimed, func(key, _ string) (err error) {
		if refuted, err = l.usedEarlier(table, key, claimed); err == nil && len(refuted) > 0 {
			return errLookIsOver
		}
		return err
	})
	if len(refuted) == 0 || !errors.Is(ended, errLookIsOver) {
		return nil, ended
	}
	return func(_ *storage.Tx, e *Erasure) error {
		maps.DeleteFunc(e.Claims, func(text string, _ storage.Time) bool { return slices.Contains(refuted, text) })
		return nil
	}, ended
}

// usedEarlier returns the claimed names that a row had first, other than under their keys.
func (l *look) usedEarlier(table retention.Table, key string, claimed []string) (used []string, err error) {
	condition, args := withKey(table, l.AccountID, key)
	if table.Name == "clicks" { // a blanked tap may be the person's
		condition += ` AND coalesce(ip_hash, ua_raw, device_id, link_params, forwarded_query) IS NOT NULL`
	}
	err = storage.EachMap(l.q, func(row Row) error {
		at, _ := row["at"].(int64)
		for _, column := range table.Mentions.Names() {
			rest := l.known.column(column, textOf(row[column]))
			for _, text := range claimed {
				if storage.Time(at) < l.Claims[text] && sieve([]string{text})(rest) &&
					scrubberOf(name{anywhere, text}).text(place{}, rest) != rest {
					used = append(used, text)
				}
			}
		}
		return nil
	}, `SELECT `+datedBy[table.Name]+` AS at, `+strings.Join(table.Mentions.Names(), ", ")+` FROM `+table.Name+` WHERE `+condition, args...)
	return used, err
}

// grantClaims has the claims that stand count anywhere, for records on their way too.
func (l *look) grantClaims() (repair, error) {
	if len(l.Claims) == 0 {
		return nil, nil
	}
	return func(tx *storage.Tx, e *Erasure) error {
		for _, text := range slices.Sorted(maps.Keys(e.Claims)) {
			e.Names = append(e.Names, name{anywhere, text})
		}
		e.Claims = nil
		return e.screenLateRecords(tx)
	}, nil
}
