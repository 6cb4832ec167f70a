package operator

import (
	"strings"
	"testing"

	"tapline/storage/storagetest"
)

func TestRevivedKeys(t *testing.T) {
	earlier, newest := storagetest.Open(t), storagetest.Open(t)
	for _, db := range []*storagetest.DB{earlier, newest} {
		db.Exec(`INSERT INTO users (id, username, email, created_at) VALUES (1, 'orchard', 'owner@example.com', 1)`)
		for _, id := range []string{"kept", "revoked-before", "revoked-since", "deleted-since"} {
			db.Exec(`INSERT INTO api_keys (id, user_id, kind, key_hash, key_prefix, created_at) VALUES (?, 1, 'sdk', ?, 'prefix', 1)`, id, []byte(id))
		}
		db.Exec(`UPDATE api_keys SET revoked_at = 2 WHERE id = 'revoked-before'`)
	}
	newest.Exec(`UPDATE api_keys SET revoked_at = 3 WHERE id = 'revoked-since'`)
	newest.Exec(`DELETE FROM api_keys WHERE id = 'deleted-since'`)

	warnings, err := revivedKeys(earlier.Read(), newest.Read())
	if err != nil || len(warnings) != 2 || !strings.Contains(warnings[0], "(id revoked-since) of account orchard") || !strings.Contains(warnings[1], "deleted-since") {
		t.Errorf("got %q, %v", warnings, err)
	}
}
