package accounts

import "tapline/storage"

// Person has one address, and may be on the teams of many accounts.
type Person struct {
	ID           int64        `db:"seq"`
	Email        string       `db:"email"`
	PasswordHash storage.Text `db:"password_hash"`
	Confirmed    bool         `db:"confirmed"` // the address is known to be theirs
	Operator     bool         `db:"operator"`  // runs the deployment
	CreatedAt    storage.Time `db:"created_at"`
}

// PersonByID returns a person, or storage.ErrNotFound.
func PersonByID(q storage.Querier, id int64) (Person, error) {
	return storage.One[Person](q, `SELECT * FROM people WHERE seq = ?`, id)
}

// PersonByEmail returns the person with a lower-case address, or storage.ErrNotFound.
func PersonByEmail(q storage.Querier, email string) (Person, error) {
	return storage.One[Person](q, `SELECT * FROM people WHERE email = ?`, email)
}

// HasOperator reports whether anyone runs the deployment.
func HasOperator(q storage.Querier) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM people WHERE operator)`)
}

// CreatePerson adds a person.
func CreatePerson(tx *storage.Tx, person Person) (_ Person, err error) {
	person.CreatedAt = tx.Now()
	person.ID, err = storage.Insert(tx, "people", person)
	return person, err
}

// SavePerson writes what differs between a person as they were read and as they should be.
func SavePerson(tx *storage.Tx, stored, changed Person) error {
	return storage.Save(tx, "people", stored, changed)
}

// DeletePerson removes a person, with their identities, their places on teams and
// the invitations that they sent.
func DeletePerson(tx *storage.Tx, id int64) error {
	for _, statement := range []string{
		`DELETE FROM identities WHERE person_id = ?`, `DELETE FROM memberships WHERE person_id = ?`,
		`DELETE FROM invites WHERE invited_by = ?`, `DELETE FROM people WHERE seq = ?`,
	} {
		if _, err := tx.Exec(statement, id); err != nil {
			return err
		}
	}
	return nil
}
