package links

import (
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/links"
)

const (
	referralPrefix  = "r-"
	temporaryPrefix = "t_"
	externalPrefix  = "ext_"
)

var (
	errSlugTaken       = refusal.Conflict("Slug already exists").Worded("%s already exists", "slug")
	errLinkDeleted     = refusal.Conflict("That link is deleted; restore it first")
	errExternalIDTaken = refusal.ConflictField("external_id", "already exists")
)

var slugShape = regexp.MustCompile(`^[A-Za-z0-9_-]{1,128}$`)

func checkSlug(check *fields.Check, slug string) { checkSlugIn(check, "slug", slug) }

func checkSlugIn(check *fields.Check, field, slug string) {
	switch {
	case slug == "":
		check.Fail(field, "is required")
	case !slugShape.MatchString(slug):
		check.Fail(field, "must be 1 to 128 characters from A-Z, a-z, 0-9, _ and -")
	case slices.Contains([]string{"healthz", "readyz"}, strings.ToLower(slug)) || slug == "bulk" || slug == "upsert" ||
		strings.HasPrefix(slug, referralPrefix) || strings.HasPrefix(slug, externalPrefix):
		check.Fail(field, "is reserved")
	}
}

func checkSlugFree(q storage.Querier, link links.Link) error {
	holder, err := storage.Optional(links.BySlug(q, link.AccountID, link.Slug))
	if holder == nil {
		return err
	}
	return heldBy(*holder, errSlugTaken)
}

// freeSlug makes up a slug that no link of the account holds, in any case.
func freeSlug(q storage.Querier, accountID int64, makeUp func() string) (string, error) {
	for {
		slug := makeUp()
		if taken, err := links.SlugTaken(q, accountID, slug); !taken || err != nil {
			return slug, err
		}
	}
}

func prefixedSlug(prefix string) func() string {
	return func() string { return prefix + secret.RandomHex(5) }
}

// A short slug is one of 2e11. With no vowel it spells no word or month, and with no 0, 1 or l it can be
// read off paper. It begins with a letter, so that no spreadsheet takes it for a number.
const slugLetters, slugDigits, slugLength = "bcdfghjkmnpqrstvwxz", "23456789", 8

func shortSlug() string {
	return secret.RandomText(slugLetters, 1) + secret.RandomText(slugLetters+slugDigits, slugLength-1)
}

// shortSlugOf is the short slug that a digest stands for.
func shortSlugOf(digest [sha256.Size]byte) string {
	slug, alphabet := make([]byte, slugLength), slugLetters
	for i := range slug {
		slug[i], alphabet = alphabet[int(digest[i])%len(alphabet)], slugLetters+slugDigits
	}
	return string(slug)
}

// isExternalKey reports whether a route names a link by its external id.
func isExternalKey(key string) bool { return strings.HasPrefix(key, externalPrefix) }

// linkByKey returns a link of either kind in any state, by its slug or by ext_<external id>, or storage.ErrNotFound.
func linkByKey(q storage.Querier, accountID int64, key string) (links.Link, error) {
	if id, external := strings.CutPrefix(key, externalPrefix); external {
		return links.ByExternalID(q, accountID, storage.Text(id))
	}
	return links.BySlug(q, accountID, key)
}

// findLink is linkByKey for one kind.
func findLink(q storage.Querier, kind links.Kind, accountID int64, key string, evenDeleted bool) (links.Link, error) {
	link, err := linkByKey(q, accountID, key)
	if err == nil && (link.Kind != kind || link.DeletedAt != 0 && !evenDeleted) {
		err = storage.ErrNotFound
	}
	return link, err
}

// missingLink turns storage.ErrNotFound into the 404 for a kind of link.
func missingLink(kind links.Kind, err error) error {
	if kind == links.Temporary {
		return refusal.IfMissing(err, "Temporary link not found")
	}
	return refusal.IfMissing(err, "Link not found")
}
