package links

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/links"
)

// shareBasePrefix and an app's id are the external id of the link that its users share.
const shareBasePrefix = "share:"

// SharingApp asks for the link that an app's users share.
type SharingApp struct {
	AppID storage.Text `json:"app_id" jsonschema:"The app whose users share. The default app if absent."`
}

func (s *Service) shareBaseRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodPost, Path: "share-links", Access: api.SDK,
		Summary: "Get the link that an app's users share, creating it the first time",
		Request: SharingApp{}, Response: Link{}, Statuses: []int{http.StatusOK, http.StatusCreated},
		Handle: ensure(s.commands.ensureShareBase, s.showLink),
	}}
}

// ensureShareBase gives an app one lasting link, to which each share adds its screen as dec_deeplink.
// So a key that anyone can have shares any screen, and can still neither fill the account nor change a link.
func ensureShareBase(tx *storage.Tx, asked change.Change) (Ensured, error) {
	var check fields.Check
	app := fields.Strict[SharingApp](&check, asked.Fields)
	if err := check.Err(); err != nil {
		return Ensured{}, err
	}
	link := links.Link{AccountID: asked.Actor.AccountID, Kind: links.Permanent}
	if err := assignApp(tx, &link, app.AppID); err != nil {
		return Ensured{}, err
	}
	link.ExternalID = shareBasePrefix + link.AppID
	switch existing, err := storage.Optional(links.ByExternalID(tx, link.AccountID, link.ExternalID)); {
	case err != nil:
		return Ensured{}, err
	case existing != nil && existing.DeletedAt != 0:
		return Ensured{}, heldBy(*existing, errLinkDeleted)
	case existing != nil:
		return Ensured{Link: *existing}, nil
	}
	slug, err := freeSlug(tx, link.AccountID, prefixedSlug("s-"))
	if err != nil {
		return Ensured{}, err
	}
	link.Slug, link.Label, link.Campaign, link.ForwardQuery = slug, "Shared from the app", "share", new(true)
	link, err = addLink(tx, asked.Actor, link)
	return Ensured{link, true}, err
}
