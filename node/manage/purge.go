package manage

import (
	"tapline/storage"
	"tapline/storage/links"
)

// purgeLink deletes a link of either kind permanently, which frees its slug.
func purgeLink(tx *storage.Tx, link links.Link) (links.Link, error) {
	return link, links.Remove(tx, link.Seq)
}
