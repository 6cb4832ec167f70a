package links

import (
	"cmp"
	"encoding/json"
	"math"
	"time"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/links"
)

// The lifetime of a temporary link, in seconds.
const (
	defaultTTL  = 900
	shortestTTL = 60
	longestTTL  = 30 * 24 * 60 * 60
)

var tempLinkKeys = []string{"target", "og_title", "og_description", "og_image_url", "expired_url", "disabled", "disabled_reason", "archived"}

// tempLinkFields leaves out what only a permanent link has.
func tempLinkFields(body fields.Object) fields.Object {
	kept := fields.Object{}
	for _, key := range tempLinkKeys {
		if value, sent := body[key]; sent {
			kept[key] = value
		}
	}
	return kept
}

func createTempLink(tx *storage.Tx, asked change.Change) (link links.Link, err error) {
	var check fields.Check
	link = links.Link{AccountID: asked.Actor.AccountID, Kind: links.Temporary}
	link.Slug = fields.Strict[LinkIdentity](&check, fields.Object{"slug": asked.Fields["slug"]}).Slug
	if link.Slug == "" {
		if link.Slug, err = freeSlug(tx, link.AccountID, temporaryPrefix); err != nil {
			return link, err
		}
	}
	checkSlug(&check, link.Slug)
	link = patchLink(&check, link, tempLinkFields(asked.Fields), tx.Now())
	link.ExpiresAt = tx.Now().Add(lifetime(&check, asked.Fields))
	if err := check.Err(); err != nil {
		return link, err
	}
	if err := checkSlugFree(tx, link); err != nil {
		return link, err
	}
	return addLink(tx, asked.Actor, link)
}

func lifetime(check *fields.Check, body fields.Object) time.Duration {
	if body.Has("expires_at") {
		check.FailNaming("expires_at", "cannot be set on a temporary link; send %s", "ttlSeconds")
	}
	var seconds float64
	if sent, ok := body["ttlSeconds"]; ok && json.Unmarshal(sent, &seconds) != nil {
		check.Fail("ttlSeconds", "must be a number")
	}
	return time.Duration(min(max(cmp.Or(math.Floor(seconds), defaultTTL), shortestTTL), longestTTL)) * time.Second
}

func updateTempLink(tx *storage.Tx, asked change.Change) (links.Link, error) {
	stored, err := FindOfKind(tx, links.Temporary, asked.Actor.AccountID, asked.Key, false)
	if err != nil {
		return stored, Missing(links.Temporary, err)
	}
	return saveLink(tx, asked.Actor, stored, tempLinkFields(asked.Fields))
}
