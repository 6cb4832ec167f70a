package auth

import (
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/storagetest"
)

func TestAPersonIsOnFewEnoughTeamsToLogASignInToAll(t *testing.T) {
	db := storagetest.Open(t)
	db.Exec(`INSERT INTO people VALUES (1, 'person@example.com', NULL, 1, 0, 1)`)
	db.Exec(`WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i <= ?)
		INSERT INTO users (id, username, email, created_at) SELECT i, i, '', 1 FROM each`, maxTeams)
	db.Exec(`INSERT INTO memberships SELECT id, id, 1, 'member', 0, 1 FROM users WHERE id < ?`, maxTeams)
	joining := func(accountID int64) func(*storage.Tx) error {
		return func(tx *storage.Tx) error {
			return join(tx, accounts.Membership{AccountID: accountID, PersonID: 1, Role: accounts.Member})
		}
	}
	db.Write(joining(maxTeams))
	if err := db.Update(t.Context(), joining(maxTeams+1)); err == nil || !strings.Contains(err.Error(), "at most 1000 teams") {
		t.Errorf("got %v", err)
	}
}
