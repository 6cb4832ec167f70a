package links

import (
	"reflect"
	"slices"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/links"
)

// importApp leaves alone an app that the account has: one with the same id,
// or the same bundle id and package, or with neither of those the same name.
func importApp(tx *storage.Tx, asked change.Change) (string, error) {
	sent := fields.Strict[links.AppSettings](&fields.Check{}, asked.Fields) // createApp reports what is wrong
	existing, err := links.Apps(tx, asked.Actor.AccountID)
	if err != nil {
		return "", err
	}
	for _, same := range []func(links.App) bool{
		func(app links.App) bool { return app.ID == asked.Key },
		func(app links.App) bool {
			return app.IOSBundleID == sent.IOSBundleID && app.AndroidPackage == sent.AndroidPackage &&
				(sent.IOSBundleID+sent.AndroidPackage != "" || app.Name == sent.Name)
		},
	} {
		if i := slices.IndexFunc(existing, same); i >= 0 {
			return existing[i].ID, nil
		}
	}
	app, err := createApp(tx, asked)
	if err != nil {
		return "", err
	}
	return links.KeepImportedID(tx, "apps", app.ID, asked.Key)
}

// importTemplate leaves alone a template with the same id or the same settings.
func importTemplate(tx *storage.Tx, asked change.Change) (string, error) {
	sent, err := patchTemplate(links.TemplateSettings{}, asked.Fields)
	if err != nil {
		return "", err
	}
	existing, err := links.Templates(tx, asked.Actor.AccountID)
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(existing, func(t links.Template) bool {
		return t.ID == asked.Key || reflect.DeepEqual(t.TemplateSettings, sent)
	}); i >= 0 {
		return existing[i].ID, nil
	}
	template, err := createTemplate(tx, asked)
	if err != nil {
		return "", err
	}
	return links.KeepImportedID(tx, "link_templates", template.ID, asked.Key)
}
