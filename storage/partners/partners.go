// Package partners holds the pages on which an account shares the figures of one tag.
package partners

import (
	"tapline/storage"
	"tapline/storage/retention"
)

// Retention declares the family's table.
var Retention = []retention.Table{{
	Name: "partner_pages", About: "Pages that share a tag's figures, until they are revoked",
	Plain: "seq id user_id token_hash name tag show_revenue created_at",
}}

// Page is one row, under the API's names.
type Page struct {
	Seq       int64  `db:"seq" json:"-"`
	AccountID int64  `db:"user_id" json:"-"`
	TokenHash []byte `db:"token_hash" json:"-"`

	ID string `db:"id" json:"id" jsonschema:"What revokes it. It does not open the page."`
	Settings
	CreatedAt storage.Time `db:"created_at" json:"created_at" openapi:"required"`
}

// Settings is what the owner chooses.
type Settings struct {
	Tag         storage.Text `db:"tag" json:"tag" openapi:"required" jsonschema:"The page shows the links that have this tag, in any letter case."`
	Name        storage.Text `db:"name" json:"name" jsonschema:"The page's title, of up to 100 characters. The default is the tag."`
	ShowRevenue bool         `db:"show_revenue" json:"show_revenue" jsonschema:"Whether the page shows revenue. The default is false."`
}

// ComponentName is its name in the API's document.
func (Page) ComponentName() string { return "PartnerPage" }

// Add stores a page, and gives it its id.
func Add(tx *storage.Tx, page Page) (Page, error) {
	page.ID, page.CreatedAt = storage.NewID(), tx.Now()
	var err error
	page.Seq, err = storage.Insert(tx, "partner_pages", page)
	return page, err
}

// Delete removes a page.
func Delete(tx *storage.Tx, page Page) error {
	_, err := tx.Exec(`DELETE FROM partner_pages WHERE seq = ?`, page.Seq)
	return err
}

// ByID returns one of an account's pages, or storage.ErrNotFound.
func ByID(q storage.Querier, accountID int64, id string) (Page, error) {
	return storage.One[Page](q, `SELECT * FROM partner_pages WHERE user_id = ? AND id = ?`, accountID, id)
}

// ByTokenHash returns a page of any account, or storage.ErrNotFound.
func ByTokenHash(q storage.Querier, hash []byte) (Page, error) {
	return storage.One[Page](q, `SELECT * FROM partner_pages WHERE token_hash = ?`, hash)
}

// OfAccount returns an account's pages, newest first.
func OfAccount(q storage.Querier, accountID int64) ([]Page, error) {
	return storage.All[Page](q, `SELECT * FROM partner_pages WHERE user_id = ? ORDER BY seq DESC`, accountID)
}

// Count returns how many an account has.
func Count(q storage.Querier, accountID int64) (int64, error) {
	return storage.One[int64](q, `SELECT count(*) FROM partner_pages WHERE user_id = ?`, accountID)
}
