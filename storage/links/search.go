package links

import (
	"strings"

	"tapline/storage"
)

// Search selects some of an account's links, in an order.
type Search struct {
	AccountID int64
	Shelves   []Shelf
	Filter
	Order
	After Position // the last link of the previous page, or zero
}

// Shelf is the links of one sort, in one state.
type Shelf struct {
	Holds Holding
	State Standing
}

// Holding is a sort of link, as an SQL condition.
type Holding string

// ViaShare is the created_via of a link that an app's user made through Branch's SDKs.
const ViaShare = "share"

// A referral link stays one when its customer is erased.
const (
	OwnLinks Holding = `kind = 'permanent' AND referrer_customer_id IS NULL AND slug NOT GLOB 'r-*'
		AND created_via IS NOT '` + ViaShare + `'`
	SharedLinks    Holding = `kind = 'permanent' AND created_via = '` + ViaShare + `'`
	ReferralLinks  Holding = `kind = 'permanent' AND (referrer_customer_id IS NOT NULL OR slug GLOB 'r-*')`
	PermanentLinks Holding = `kind = 'permanent'`
	TemporaryLinks Holding = `kind = 'temporary'`
	AllLinks       Holding = `true`
)

// Standing is the state that a list shows, as an SQL condition.
type Standing string

// A deleted link is listed as deleted, archived or not.
const (
	OnlyActive   Standing = `deleted_at IS NULL AND archived_at IS NULL`
	OnlyArchived Standing = `deleted_at IS NULL AND archived_at IS NOT NULL`
	OnlyDeleted  Standing = `deleted_at IS NOT NULL`
	NotDeleted   Standing = `deleted_at IS NULL`
	AnyStanding  Standing = `true`
)

// Find returns one page. An offset needs a search of one shelf.
func (s Search) Find(q storage.Querier, limit, offset int) ([]Link, error) {
	bound := &bindings{}
	page := s.sql() + ` LIMIT ` + bound.add(limit)
	skip := ` OFFSET ` + bound.add(offset)
	conditions := s.conditions(bound)
	if len(conditions) == 1 && s.By == ByCreated { // an index has this order, so no row waits to be sorted
		return linksWhere(q, conditions[0]+page+skip, bound.values...)
	}
	// Only keys are sorted, and each shelf has its own walk of an index.
	for i, condition := range conditions {
		conditions[i] = `SELECT * FROM (SELECT seq FROM links WHERE ` + condition + page + skip + `)`
	}
	return linksWhere(q, `seq IN (`+strings.Join(conditions, ` UNION ALL `)+`)`+page, bound.values...)
}

// Slugs returns those of all the links that the search selects, in the order of their making.
func (s Search) Slugs(q storage.Querier) ([]string, error) {
	s.Order = Order{By: ByCreated, Ascending: true}
	return s.SlugsInOrder(q)
}

// SlugsInOrder is Slugs in the search's own order.
func (s Search) SlugsInOrder(q storage.Querier) ([]string, error) {
	bound := &bindings{}
	query := `SELECT slug FROM links WHERE ` + strings.Join(s.conditions(bound), ` OR `) + s.sql()
	return storage.All[string](q, query, bound.values...)
}

// conditions returns one for each shelf.
func (s Search) conditions(bound *bindings) (conditions []string) {
	account := bound.add(s.AccountID)
	rest := s.Filter.conditions(bound, account)
	if s.After != (Position{}) {
		rest = append(s.after(bound, s.After), rest...)
	}
	for _, shelf := range s.Shelves {
		all := append([]string{`user_id = ` + account, string(shelf.Holds), string(shelf.State)}, rest...)
		conditions = append(conditions, strings.Join(all, ` AND `))
	}
	return conditions
}
