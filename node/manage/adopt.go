package manage

import (
	"reflect"
	"slices"

	"tapline/node/fields"
	"tapline/storage"
	"tapline/storage/apps"
	"tapline/storage/imports"
	"tapline/storage/links"
)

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
