package manage

import (
	"context"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"tapline/node/fields"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/apps"
	"tapline/storage/imports"
	"tapline/storage/links"
)

var adoptable = regexp.MustCompile(`^dtg_(pub_)?[0-9a-f]{32}$`)

// AdoptKey makes a key of another service work here. An SDK key joins the
// account's others, and an account key replaces the one it has.
func (im *Imports) AdoptKey(ctx context.Context, actor Actor, text string, linksWrite bool) (accounts.Key, error) {
	if text = strings.TrimSpace(text); !adoptable.MatchString(text) {
		return accounts.Key{}, refusal.Invalid("key must be dtg_pub_ or dtg_, and then 32 hex digits")
	}
	key := accounts.Key{Kind: accounts.AccountKey, Prefix: text[:12]}
	if strings.HasPrefix(text, "dtg_pub_") {
		key, _ = im.manager.mintSDKKey("Adopted key")
		if key.Prefix, key.Sealed = text[:16], im.manager.core.Box.Seal(text); linksWrite {
			key.Scopes = append(key.Scopes, accounts.ScopeLinksWrite)
		}
	}
	key.Hash = accounts.HashKey(text)
	return im.adoptKey(ctx, newKey{actor, key})
}

func adoptKey(tx *storage.Tx, request newKey) (accounts.Key, error) {
	switch known, err := storage.Optional(accounts.KeyByHash(tx, request.Key.Hash)); {
	case err != nil:
		return accounts.Key{}, err
	case known != nil && (known.AccountID != request.Actor.AccountID || known.RevokedAt != 0):
		return accounts.Key{}, refusal.Conflict("key belongs to another account, or was revoked here")
	case known != nil:
		return *known, nil
	case request.Key.Kind == accounts.SDKKey:
		return addSDKKey(tx, request)
	}
	return replaceAccountKey(tx, request)
}

// importApp leaves alone an app that the account has: one with the same id,
// or the same bundle id and package, or with neither of those the same name.
func importApp(tx *storage.Tx, change Change) (string, error) {
	sent := fields.Strict[apps.Settings](&fields.Check{}, change.Fields) // createApp reports what is wrong
	existing, err := apps.OfAccount(tx, change.Actor.AccountID)
	if err != nil {
		return "", err
	}
	for _, same := range []func(apps.App) bool{
		func(app apps.App) bool { return app.ID == change.Key },
		func(app apps.App) bool {
			return app.IOSBundleID == sent.IOSBundleID && app.AndroidPackage == sent.AndroidPackage &&
				(sent.IOSBundleID+sent.AndroidPackage != "" || app.Name == sent.Name)
		},
	} {
		if i := slices.IndexFunc(existing, same); i >= 0 {
			return existing[i].ID, nil
		}
	}
	app, err := createApp(tx, change)
	if err != nil {
		return "", err
	}
	return imports.KeepID(tx, "apps", app.ID, change.Key)
}

// importTemplate leaves alone a template with the same id or the same settings.
func importTemplate(tx *storage.Tx, change Change) (string, error) {
	sent, err := patchTemplate(links.TemplateSettings{}, change.Fields)
	if err != nil {
		return "", err
	}
	existing, err := links.Templates(tx, change.Actor.AccountID)
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(existing, func(t links.Template) bool {
		return t.ID == change.Key || reflect.DeepEqual(t.TemplateSettings, sent)
	}); i >= 0 {
		return existing[i].ID, nil
	}
	template, err := createTemplate(tx, change)
	if err != nil {
		return "", err
	}
	return imports.KeepID(tx, "link_templates", template.ID, change.Key)
}
