package accounts

import (
	"tapline/storage"
)

// Invite lets the owner of one address join a team, once.
type Invite struct {
	Seq       int64        `db:"seq"`
	ID        string       `db:"id"`
	AccountID int64        `db:"user_id"`
	Email     string       `db:"email"`
	Role      Role         `db:"role"`
	TokenHash []byte       `db:"token_hash"`
	InvitedBy int64        `db:"invited_by"`
	CreatedAt storage.Time `db:"created_at"`
	ExpiresAt storage.Time `db:"expires_at"`
	UsedAt    storage.Time `db:"used_at"`
}

// InviteByToken returns an invitation in any state, or storage.ErrNotFound.
func InviteByToken(q storage.Querier, hash []byte) (Invite, error) {
	return storage.One[Invite](q, `SELECT * FROM invites WHERE token_hash = ?`, hash)
}

// PendingInvites returns an account's invitations that can still be used, oldest first.
func PendingInvites(q storage.Querier, accountID int64, now storage.Time) ([]Invite, error) {
	return storage.All[Invite](q, `SELECT * FROM invites WHERE user_id = ? AND used_at IS NULL AND expires_at > ?
		ORDER BY seq`, accountID, now)
}

// AddInvite stores an invitation, in place of any earlier one to its address.
func AddInvite(tx *storage.Tx, invite Invite) error {
	const dropEarlier = `DELETE FROM invites WHERE user_id = ? AND email = ? AND used_at IS NULL`
	if _, err := tx.Exec(dropEarlier, invite.AccountID, invite.Email); err != nil {
		return err
	}
	invite.ID, invite.CreatedAt = storage.NewID(), tx.Now()
	_, err := storage.Insert(tx, "invites", invite)
	return err
}

// UseInvite spends an invitation.
func UseInvite(tx *storage.Tx, invite Invite) error {
	_, err := tx.Exec(`UPDATE invites SET used_at = ? WHERE seq = ?`, tx.Now(), invite.Seq)
	return err
}

// RevokeInvite removes one of an account's invitations and returns it, or storage.ErrNotFound.
func RevokeInvite(tx *storage.Tx, accountID int64, id string) (Invite, error) {
	invite, err := storage.One[Invite](tx, `SELECT * FROM invites WHERE user_id = ? AND id = ?`, accountID, id)
	if err == nil {
		_, err = tx.Exec(`DELETE FROM invites WHERE seq = ?`, invite.Seq)
	}
	return invite, err
}

// RevokeInvitesBy removes the unused invitations that a person sent for an account.
func RevokeInvitesBy(tx *storage.Tx, accountID, personID int64) error {
	_, err := tx.Exec(`DELETE FROM invites WHERE user_id = ? AND invited_by = ? AND used_at IS NULL`,
		accountID, personID)
	return err
}
