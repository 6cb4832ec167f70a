package operator

import (
	"fmt"

	"tapline/storage"
	"tapline/storage/accounts"
)

// revivedKeys returns a warning for each key that works in an earlier database
// and not in the newest.
func revivedKeys(earlier, newest storage.Querier) (warnings []string, err error) {
	working, err := accounts.WorkingKeys(earlier)
	if err != nil {
		return nil, err
	}
	for _, key := range working {
		latest, err := storage.Optional(accounts.KeyByHash(newest, key.Hash))
		if err != nil {
			return nil, err
		}
		if latest == nil || latest.RevokedAt != 0 {
			warnings = append(warnings, fmt.Sprintf("the %s key %s (id %s) of account %s was revoked since, and works again",
				key.Kind, key.Prefix, key.ID, key.Username))
		}
	}
	return warnings, nil
}
