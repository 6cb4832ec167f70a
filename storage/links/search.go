package links

import "tapline/storage"

// Search selects an account's links as a person browses them, newest first.
type Search struct {
	AccountID         int64
	Kind              Kind
	Referral          bool
	Archived, Deleted bool   // a deleted link is listed as deleted, archived or not
	Text              string // part of a slug, a destination, a campaign or a label
}

// Find returns one page.
func (s Search) Find(q storage.Querier, limit, offset int) ([]Link, error) {
	return linksWhere(q, `user_id = ?1 AND kind = ?2 AND (slug GLOB 'r-*') = ?3
		AND (deleted_at IS NOT NULL) = ?4 AND (?4 OR (archived_at IS NOT NULL) = ?5)
		AND (?6 = '' OR instr(lower(concat_ws(char(10), slug, target, redirect_url, campaign, utm_campaign, label)), lower(?6)))
		ORDER BY created_at DESC, id DESC LIMIT ?7 OFFSET ?8`,
		s.AccountID, s.Kind, s.Referral, s.Deleted, s.Archived, s.Text, limit, offset)
}
