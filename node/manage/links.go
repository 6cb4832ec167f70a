package manage

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tapline/node/fields"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/apps"
	"tapline/storage/links"
)

var slugShape = regexp.MustCompile(`^[A-Za-z0-9_-]{1,128}$`)

// LinkIdentity is what a link is given once.
type LinkIdentity struct {
	Slug  string       `json:"slug"`
	AppID storage.Text `json:"app_id"`
}

// Switches are sent as booleans, and stored as the time they were turned on.
type Switches struct {
	Disabled *bool `json:"disabled"`
	Archived *bool `json:"archived"`
}

func createLink(tx *storage.Tx, change Change) (links.Link, error) {
	var check fields.Check
	identity := fields.Strict[LinkIdentity](&check, change.Fields)
	checkSlug(&check, identity.Slug)
	link := patchLink(&check, links.Link{AccountID: change.Actor.AccountID, Slug: identity.Slug, Kind: links.Permanent}, change.Fields, tx.Now())
	if err := check.Err("slug", "target", "expires_at", "expired_url", "disabled", "disabled_reason", "archived"); err != nil {
		return link, err
	}
	if holder, err := storage.Optional(links.BySlug(tx, link.AccountID, link.Slug)); err != nil || holder != nil {
		return link, cmp.Or(err, heldBy(holder, "Slug already exists"))
	}
	app, err := apps.ByIDOrOldest(tx, link.AccountID, identity.AppID)
	if err != nil {
		return link, err
	} else if app != nil {
		link.AppID = storage.Text(app.ID)
	}
	if identity.AppID != "" && identity.AppID != link.AppID {
		return link, refusal.Invalid("Unknown app_id")
	}
	if err := cmp.Or(check.Err(), checkExternalID(tx, link)); err != nil {
		return link, err
	}
	return links.Create(tx, link)
}

func updateLink(tx *storage.Tx, change Change) (links.Link, error) {
	stored, err := FindLink(tx, change.Actor.AccountID, change.Key, false)
	if err != nil {
		return stored, refusal.IfMissing(err, "Link not found")
	}
	var check fields.Check
	link := patchLink(&check, stored, change.Fields, tx.Now())
	if err := cmp.Or(check.Err(), checkExternalID(tx, link)); err != nil {
		return link, err
	}
	link.UpdatedAt = tx.Now()
	return link, links.Save(tx, stored, link)
}

func deleteLink(tx *storage.Tx, change Change) (links.Link, error) {
	return setDeletedAt(tx, change, tx.Now())
}

func restoreLink(tx *storage.Tx, change Change) (links.Link, error) {
	return setDeletedAt(tx, change, 0)
}

func setDeletedAt(tx *storage.Tx, change Change, at storage.Time) (links.Link, error) {
	stored, err := FindLink(tx, change.Actor.AccountID, change.Key, at == 0)
	if err != nil {
		return stored, refusal.IfMissing(err, "Link not found")
	}
	link := stored
	link.DeletedAt = at
	return link, links.Save(tx, stored, link)
}

// FindLink returns a permanent link by its slug or by ext_<external id>, or
// storage.ErrNotFound.
func FindLink(q storage.Querier, accountID int64, key string, evenDeleted bool) (link links.Link, err error) {
	if id, external := strings.CutPrefix(key, "ext_"); external {
		link, err = links.ByExternalID(q, accountID, storage.Text(id))
	} else {
		link, err = links.BySlug(q, accountID, key)
	}
	if err == nil && (link.Kind != links.Permanent || link.DeletedAt != 0 && !evenDeleted) {
		err = storage.ErrNotFound
	}
	return link, err
}

func checkSlug(check *fields.Check, slug string) {
	switch {
	case slug == "":
		check.Fail("slug", "is required")
	case !slugShape.MatchString(slug):
		check.Fail("slug", "must be 1 to 128 letters, digits, hyphens and underscores")
	case slices.Contains([]string{"healthz", "readyz"}, strings.ToLower(slug)) || slug == "bulk" || slug == "upsert" ||
		strings.HasPrefix(slug, "r-") || strings.HasPrefix(slug, "ext_"):
		check.Fail("slug", "is reserved")
	}
}

func checkExternalID(q storage.Querier, link links.Link) error {
	holder, err := storage.Optional(links.ByExternalID(q, link.AccountID, link.ExternalID))
	if err != nil || holder == nil || holder.Seq == link.Seq {
		return err
	}
	return heldBy(holder, "external_id already exists")
}

func heldBy(holder *links.Link, message string) error {
	if holder == nil {
		return nil
	}
	refused := refusal.Conflict(message)
	refused.Slug, refused.Deleted = holder.Slug, holder.DeletedAt != 0
	return refused
}

func patchLink(check *fields.Check, link links.Link, body fields.Object, now storage.Time) links.Link {
	link.Settings = fields.Patch(check, link.Settings, links.Settings{}, body)
	switches := fields.Strict[Switches](check, body)
	link.DisabledAt, link.ArchivedAt = switched(link.DisabledAt, switches.Disabled, now), switched(link.ArchivedAt, switches.Archived, now)
	if link.DisabledAt == 0 {
		link.DisabledReason = ""
	}
	check.URL("target", &link.Target)
	check.URL("expired_url", &link.ExpiredURL)
	check.Text("disabled_reason", &link.DisabledReason, 255)
	for _, f := range []struct {
		name  string
		value *storage.Text
	}{
		{"label", &link.Label}, {"campaign", &link.Campaign}, {"adgroup", &link.Adgroup}, {"creative", &link.Creative},
		{"utm_source", &link.UTMSource}, {"utm_medium", &link.UTMMedium}, {"utm_campaign", &link.UTMCampaign},
		{"utm_term", &link.UTMTerm}, {"utm_content", &link.UTMContent}, {"external_id", &link.ExternalID},
	} {
		check.Line(f.name, f.value, 255)
	}
	check.Route("ios_deep_link_path", &link.IOSDeepLinkPath)
	check.Route("android_deep_link_path", &link.AndroidDeepLinkPath)
	check.URL("redirect_url", &link.RedirectURL)
	check.URL("fallback_url", &link.FallbackURL)
	checkPreview(check, &link.OGTitle, &link.OGDescription, &link.OGImageURL)
	if link.Metadata != "" && link.Metadata[0] != '{' {
		check.Fail("metadata", "must be an object")
	}
	return link
}

// switched keeps the first time of a switch that is turned on again.
func switched(since storage.Time, on *bool, now storage.Time) storage.Time {
	switch {
	case on == nil:
		return since
	case *on:
		return cmp.Or(since, now)
	}
	return 0
}
