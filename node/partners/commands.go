package partners

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/partners"
	"tapline/storage/reports"
)

const (
	maxPages   = 1000
	maxText    = 100 // as long as a link's tag
	tokenBytes = 24
)

// addition carries only the hash, so that the token reaches no other node and no log.
type addition struct {
	change.Change
	TokenHash []byte
}

// NewPartnerPage is a page with its address, which is shown only once.
type NewPartnerPage struct {
	partners.Page
	URL string `json:"url" jsonschema:"Opens the page for anyone who has it. It is shown only this once."`
}

// ComponentName hides that of the page.
func (NewPartnerPage) ComponentName() string { return "NewPartnerPage" }

func (s *Service) create(ctx context.Context, asked change.Change) (NewPartnerPage, error) {
	token := core.RandomHex(ctx, tokenBytes)
	page, err := s.add(ctx, addition{asked, accounts.HashKey(token)})
	return NewPartnerPage{page, s.hosts.Web + ui.Prefix + sharedRoot + token}, err
}

// Share creates a page, and returns its address.
func (s *Service) Share(ctx context.Context, asked change.Change) (string, error) {
	page, err := s.create(ctx, asked)
	return page.URL, err
}

func add(tx *storage.Tx, asked addition) (page partners.Page, err error) {
	var check fields.Check
	settings := fields.Strict[partners.Settings](&check, asked.Fields)
	checkTag(&check, &settings.Tag)
	check.Line("name", &settings.Name, maxText)
	if err := check.Err(); err != nil {
		return page, err
	}
	if count, err := partners.Count(tx, asked.Actor.AccountID); err != nil {
		return page, err
	} else if count >= maxPages {
		return page, refusal.Conflict(fmt.Sprintf("An account can have at most %d partner pages", maxPages))
	}
	settings.Name = cmp.Or(settings.Name, settings.Tag)
	page, err = partners.Add(tx, partners.Page{AccountID: asked.Actor.AccountID, TokenHash: asked.TokenHash, Settings: settings})
	if err != nil {
		return page, err
	}
	return page, change.Audit(tx, asked.Actor, "partner_page.created", page.ID, nil, settings)
}

func checkTag(check *fields.Check, tag *storage.Text) {
	check.Line("tag", tag, maxText)
	switch folded := storage.Fold(string(*tag)); {
	case folded == "":
		check.Fail("tag", "is required")
	case strings.Contains(folded, ","):
		check.Fail("tag", "must be one tag, with no comma")
	case folded == reports.None || folded == reports.Organic: // as a filter, it would keep all that has no tag
		check.Fail("tag", "must not be a name that reports give to what has no tag")
	}
}

func revoke(tx *storage.Tx, asked change.Change) (partners.Page, error) {
	page, err := partners.ByID(tx, asked.Actor.AccountID, asked.Key)
	if err != nil {
		return page, refusal.IfMissing(err, "Partner page not found")
	}
	if err := partners.Delete(tx, page); err != nil {
		return page, err
	}
	return page, change.Audit(tx, asked.Actor, "partner_page.revoked", page.ID, page.Settings, nil)
}
