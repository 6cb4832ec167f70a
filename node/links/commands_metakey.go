package links

import (
	"encoding/hex"
	"regexp"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/secret"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/links"
)

const metaKeyField = "meta_decryption_key"

var metaKeyShape = regexp.MustCompile(`^[0-9A-Fa-f]{64}$`)

type metaKey struct {
	Key storage.Text `json:"meta_decryption_key" jsonschema:"Reads Meta's install referrers. It is never shown again; null removes it"`
}

type appChange = func(*storage.Tx, change.Change) (links.App, error)

// withMetaKey has a change of an app also store its key, which is kept apart from the settings that are shown and copied.
func withMetaKey(box secret.Box, save appChange) appChange {
	return func(tx *storage.Tx, asked change.Change) (links.App, error) {
		if _, named := asked.Fields[metaKeyField]; !named {
			return save(tx, asked)
		}
		var check fields.Check
		key := fields.Strict[metaKey](&check, asked.Fields).Key
		check.Pattern(metaKeyField, &key, metaKeyShape, "64 hex digits")
		if err := check.Err(); err != nil {
			return links.App{}, err
		}
		app, err := save(tx, asked)
		if err != nil {
			return app, err
		}
		var sealed []byte
		if key != "" {
			sealed = box.Seal(string(key))
		}
		return saveMetaKey(tx, asked.Actor, app, sealed)
	}
}

func saveMetaKey(tx *storage.Tx, actor change.Actor, app links.App, sealed []byte) (links.App, error) {
	changed, err := links.SetMetaKey(tx, app, sealed)
	if err != nil {
		return app, err
	}
	if sealed != nil {
		if err := ingest.RereadCampaigns(tx, app.AccountID); err != nil {
			return app, err
		}
	}
	state := func(app links.App) metaKey { return metaKey{storage.Text(hex.EncodeToString(app.SealedMetaKey))} }
	return changed, change.Audit(tx, actor, "app.updated", app.ID, state(app), state(changed))
}
