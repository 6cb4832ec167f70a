package manage

import (
	"tapline/jobs/purge"
	"tapline/storage"
	"tapline/storage/links"
)

// purgeLink deletes a link of either kind permanently, which frees its slug.
// Its history follows in chunks.
func purgeLink(tx *storage.Tx, link links.Link) (links.Link, error) {
	if err := links.Remove(tx, link.Seq); err != nil {
		return link, err
	}
	return link, purge.Queue(tx, link.AccountID, link.Seq)
}
