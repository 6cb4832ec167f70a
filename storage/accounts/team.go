package accounts

import "tapline/storage"

// Role is what a person may do in an account.
type Role string

// Each role may do all that the one before it may.
const (
	Viewer Role = "viewer"
	Member Role = "member"
	Owner  Role = "owner"
)

// Valid reports whether the role is one of the three.
func (r Role) Valid() bool { return r == Viewer || r == Member || r == Owner }

// Membership is a person's place on the team of a live account.
type Membership struct {
	Seq       int64        `db:"seq"`
	AccountID int64        `db:"user_id"`
	Username  string       `db:"username"`
	PersonID  int64        `db:"person_id"`
	Email     string       `db:"email"`
	Role      Role         `db:"role"`
	Holder    bool         `db:"holder"` // the account's own login, who stays its owner
	CreatedAt storage.Time `db:"created_at"`
}

const selectMemberships = `SELECT m.*, users.username, people.email FROM memberships m
	JOIN users ON users.id = m.user_id JOIN people ON people.seq = m.person_id `

// Memberships returns a person's places, their own accounts first.
func Memberships(q storage.Querier, personID int64) ([]Membership, error) {
	return storage.All[Membership](q, selectMemberships+`WHERE person_id = ? ORDER BY holder DESC, m.seq`, personID)
}

// Team returns a page of an account's team, its holder first.
func Team(q storage.Querier, accountID int64, limit, offset int) ([]Membership, error) {
	return storage.All[Membership](q, selectMemberships+`WHERE user_id = ?
		ORDER BY holder DESC, m.seq LIMIT ? OFFSET ?`, accountID, limit, offset)
}

// MembershipOf returns one place, or storage.ErrNotFound.
func MembershipOf(q storage.Querier, accountID, personID int64) (Membership, error) {
	return storage.One[Membership](q, selectMemberships+`WHERE user_id = ? AND person_id = ?`, accountID, personID)
}

// Holder returns an account's own login, or storage.ErrNotFound.
func Holder(q storage.Querier, accountID int64) (Membership, error) {
	return storage.One[Membership](q, selectMemberships+`WHERE user_id = ? AND holder`, accountID)
}

// PlaceOnTeam puts a person on a team, or changes their role there. A holder's place never changes.
func PlaceOnTeam(tx *storage.Tx, m Membership) error {
	_, err := tx.Exec(`INSERT INTO memberships (user_id, person_id, role, holder, created_at) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (user_id, person_id) DO UPDATE SET role = excluded.role, holder = excluded.holder WHERE NOT holder`,
		m.AccountID, m.PersonID, m.Role, m.Holder, tx.Now())
	return err
}

// RemoveFromTeam takes a person off a team.
func RemoveFromTeam(tx *storage.Tx, m Membership) error {
	_, err := tx.Exec(`DELETE FROM memberships WHERE seq = ?`, m.Seq)
	return err
}
