package pixel

import (
	"context"
	"encoding/json"

	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// AdoptKey makes a site key of another service work here, from some origins. Adopting it again replaces those.
func (s *Service) AdoptKey(ctx context.Context, actor change.Actor, key string, origins []string) error {
	list, _ := json.Marshal(origins) // strings always encode
	_, err := s.adoptKey(ctx, change.Change{Actor: actor, Key: key, Fields: fields.Object{"origins": list}})
	return err
}

func adoptKey(tx *storage.Tx, asked change.Change) (none accounts.SiteKey, err error) {
	if err := auth.CheckMayAdopt(tx, asked.Actor); err != nil {
		return none, err
	}
	switch known, err := storage.Optional(accounts.SiteKeyByText(tx, asked.Key)); {
	case err != nil:
		return none, err
	case known == nil:
		return addKey(tx, asked, asked.Key, accounts.SiteSettings{Name: "Adopted key"})
	case known.AccountID != asked.Actor.AccountID:
		return none, refusal.ConflictField("key", "belongs to another account")
	default:
		asked.Key = known.ID
		return updateKey(tx, asked)
	}
}
