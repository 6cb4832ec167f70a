package links

import (
	"encoding/json"

	"tapline/storage"
)

// Create stores a new link, and gives it its id and creation time.
func Create(tx *storage.Tx, link Link) (Link, error) {
	link.ID, link.CreatedAt = storage.NewID(), tx.Now()
	var err error
	link.Seq, err = storage.Insert(tx, "links", link)
	return link, err
}

// Save writes what differs between a link as it was read and as it should be.
func Save(tx *storage.Tx, stored, changed Link) error {
	changed.noteRouting(&stored, tx.Now())
	return storage.Save(tx, "links", stored, changed)
}

// BySlug returns a link of either kind in any state, or storage.ErrNotFound.
func BySlug(q storage.Querier, accountID int64, slug string) (Link, error) {
	return linkWhere(q, `user_id = ? AND slug = ?`, accountID, slug)
}

// ByExternalID returns a link in any state, or storage.ErrNotFound.
func ByExternalID(q storage.Querier, accountID int64, id storage.Text) (Link, error) {
	return linkWhere(q, `user_id = ? AND external_id = ?`, accountID, id)
}

// BySeq returns a link in any state, or storage.ErrNotFound.
func BySeq(q storage.Querier, seq int64) (Link, error) {
	return linkWhere(q, `seq = ?`, seq)
}

// Page selects permanent links, newest first.
type Page struct {
	AccountID int64
	Limit     int
	// The last link of the previous page, or zero for the first page.
	BeforeTime storage.Time
	BeforeID   string
}

// List returns one page.
func List(q storage.Querier, page Page) ([]Link, error) {
	return Search{
		AccountID: page.AccountID, Shelves: []Shelf{{PermanentLinks, NotDeleted}},
		Order: NewestFirst, After: Position{int64(page.BeforeTime), page.BeforeID},
	}.Find(q, page.Limit, 0)
}

// AddClicks raises the counters of many links, given by Seq, in one statement.
func AddClicks(tx *storage.Tx, counts map[int64]int64) error {
	if len(counts) == 0 {
		return nil
	}
	bySeq, err := json.Marshal(counts)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE links SET click_count = click_count + added.value FROM json_each(?) AS added
		WHERE links.seq = CAST(added.key AS INTEGER)`, string(bySeq))
	return err
}

// ByReferrer returns a customer's referral link in any state, or storage.ErrNotFound.
func ByReferrer(q storage.Querier, accountID int64, customerID storage.Text) (Link, error) {
	return linkWhere(q, `user_id = ? AND referrer_customer_id = ?`, accountID, customerID)
}

// Remove deletes a link's row, and nothing of its history.
func Remove(tx *storage.Tx, seq int64) error {
	_, err := tx.Exec(`DELETE FROM links WHERE seq = ?`, seq)
	return err
}

// AnyShowsPage reports whether tap-to-store or the interstitial is on for a
// link that an app may serve, or in a template that a link uses.
func AnyShowsPage(q storage.Querier, accountID int64, appID string) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (
		SELECT 1 FROM links INDEXED BY links_with_pages
		WHERE user_id = ?1 AND coalesce((SELECT id FROM apps WHERE id = app_id), ?2) = ?2
			AND (ios_tap_to_store OR mobile_interstitial) AND deleted_at IS NULL
	) OR EXISTS (
		SELECT 1 FROM link_templates AS t CROSS JOIN links AS l ON l.template_id = t.id
		WHERE t.user_id = ?1 AND (t.ios_tap_to_store OR t.mobile_interstitial)
			AND coalesce((SELECT id FROM apps WHERE id = l.app_id), ?2) = ?2 AND l.deleted_at IS NULL
			AND (coalesce(l.ios_tap_to_store, t.ios_tap_to_store) OR coalesce(l.mobile_interstitial, t.mobile_interstitial))
	)`, accountID, appID)
}

// storedLink is a link as it is stored.
type storedLink struct {
	Link
	HasApp      bool `db:"has_app"`
	HasTemplate bool `db:"has_template"`
}

// linksWhere returns the links that meet a condition, with no id of an app or a template that is gone.
func linksWhere(q storage.Querier, condition string, args ...any) ([]Link, error) {
	found := []Link{}
	err := storage.Each(q, func(r storedLink) error {
		if !r.HasApp {
			r.AppID = ""
		}
		if !r.HasTemplate {
			r.TemplateID = ""
		}
		r.tidyRules()
		found = append(found, r.Link)
		return nil
	}, `SELECT *, EXISTS (SELECT 1 FROM apps WHERE id = links.app_id) AS has_app,
		EXISTS (SELECT 1 FROM link_templates WHERE id = links.template_id) AS has_template FROM links WHERE `+condition, args...)
	return found, err
}

// linkWhere is linksWhere for a unique key. It returns storage.ErrNotFound for no link.
func linkWhere(q storage.Querier, condition string, args ...any) (Link, error) {
	found, err := linksWhere(q, condition, args...)
	if err != nil {
		return Link{}, err
	} else if len(found) == 0 {
		return Link{}, storage.ErrNotFound
	}
	return found[0], nil
}

// AddAll stores new links that have their ids and times.
func AddAll(tx *storage.Tx, list []Link) error { return storage.InsertAll(tx, "links", list) }

// WithSlugs returns an account's links, of either kind and in any state, by slug.
func WithSlugs(q storage.Querier, accountID int64, slugs []string) (map[string]Link, error) {
	found, err := linksWhere(q, `user_id = ? AND slug IN (SELECT value FROM json_each(?))`, accountID, storage.List(slugs))
	bySlug := make(map[string]Link, len(found))
	for _, link := range found {
		bySlug[link.Slug] = link
	}
	return bySlug, err
}

// Existing returns those of these links that have a row, in any state.
func Existing(q storage.Querier, seqs []int64) (map[int64]bool, error) {
	found := make(map[int64]bool, len(seqs))
	err := storage.Each(q, func(seq int64) error {
		found[seq] = true
		return nil
	}, `SELECT seq FROM links WHERE seq IN (SELECT value FROM json_each(?))`, storage.List(seqs))
	return found, err
}

// Exist reports whether an account has a link of any kind, in any state.
func Exist(q storage.Querier, accountID int64) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM links WHERE user_id = ?)`, accountID)
}
